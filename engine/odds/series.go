package odds

import (
	"fmt"
	"slices"
)

// The limits of a count.
const (
	maxSteps    = 200_000_000 // a step is about one multiplication
	maxOutcomes = 200_000

	callSteps = 30 // what a call costs before its loop starts
)

func errTooManyOutcomes(what string) error {
	return fmt.Errorf("%.60s is too large to count: the limit is %d outcomes; use fewer or smaller dice", what, maxOutcomes)
}

// A budget is the steps spent on one count. Once they pass the limit its
// methods do no more work and return nonsense, so check err at the end.
type budget struct{ steps int64 }

// spend pays for n times m steps, and reports whether they may be taken.
func (b *budget) spend(n, m int) bool {
	b.steps += int64(n)*int64(m) + callSteps
	return b.left()
}

func (b *budget) left() bool { return b.steps <= maxSteps }

func (b *budget) err(what string) error {
	if b.left() {
		return nil
	}
	return fmt.Errorf("%.60s is too large to count: the limit is %d million steps; use fewer or smaller dice", what, maxSteps/1_000_000)
}

// A series holds the chance of each whole number from 0 up. Its chances may
// add up to less than 1, and a nil series is something that cannot happen.
type series []float64

// certain returns the series of a sum of no dice.
func certain() series { return series{1} }

// uniform returns the series of a die whose faces are low to high.
func (b *budget) uniform(low, high int) series {
	if low > high {
		return nil
	}
	s := b.grow(nil, high+1)
	for i := low; i < len(s); i++ {
		s[i] = 1 / float64(high-low+1)
	}
	return s
}

// grow returns s with at least n numbers.
func (b *budget) grow(s series, n int) series {
	const stepsEach = 8 // this bounds memory as well as time
	if n <= len(s) || !b.spend(n, stepsEach) {
		return s
	}
	return append(s, make(series, n-len(s))...)
}

// add adds to dst the series s, which has the chance p, moved up by shift.
func (b *budget) add(dst, s series, p float64, shift int) series {
	if p == 0 || len(s) == 0 {
		return dst
	}
	if dst = b.grow(dst, shift+len(s)); b.spend(len(s), 1) {
		addScaled(dst[shift:], s, p)
	}
	return dst
}

// addSum adds to dst the series of x plus y.
func (b *budget) addSum(dst, x, y series) series {
	if len(x) > len(y) {
		x, y = y, x
	}
	if len(x) == 0 {
		return dst
	}
	if dst = b.grow(dst, len(x)+len(y)-1); b.spend(len(x), len(y)) {
		for i, p := range x {
			if p != 0 {
				addScaled(dst[i:], y, p)
			}
		}
	}
	return dst
}

func addScaled(dst, s series, p float64) {
	dst = dst[:len(s)]
	for i, q := range s {
		dst[i] += p * q
	}
}

// binomial returns the series of how many of n dice show one of so many of
// their sides. It works outwards from the likeliest number, so nothing overflows.
func (b *budget) binomial(n, faces, sides int) series {
	s := make(series, n+1)
	if !b.spend(n+1, 20) {
		return s
	}
	if faces == sides {
		s[n] = 1
		return s
	}
	ratio := float64(faces) / float64(sides-faces)
	mode := (n + 1) * faces / sides
	s[mode] = 1
	sum := 1.0
	for k := mode; k < n; k++ {
		s[k+1] = s[k] * ratio * float64(n-k) / float64(k+1)
		sum += s[k+1]
	}
	for k := mode; k > 0; k-- {
		s[k-1] = s[k] / ratio * float64(k) / float64(n-k+1)
		sum += s[k-1]
	}
	for k := range s {
		s[k] /= sum
	}
	return s
}

// atLeast returns, for each number of s and one more, the chance of it or higher.
func (s series) atLeast() series {
	tail := append(slices.Clone(s), 0)
	for i := len(s) - 1; i >= 0; i-- {
		tail[i] += tail[i+1]
	}
	return tail
}
