package dice

import (
	"encoding/hex"
	"fmt"
	"math/bits"
	"math/rand/v2"
)

// A Generator is a stream of random numbers. It is a comparable value, and a
// copy goes on to give the same numbers as the original.
type Generator struct{ pcg rand.PCG }

// NewGenerator returns the stream for a seed. Nearby seeds are unrelated.
func NewGenerator(seed uint64) Generator {
	var g Generator
	high := scramble(seed)
	g.pcg.Seed(high, scramble(high))
	return g
}

// scramble is one step of SplitMix64.
func scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Uint64 returns the next 64 bits of the stream.
func (g *Generator) Uint64() uint64 { return g.pcg.Uint64() }

// Uint64N returns a number from 0 to n-1, each as likely. It panics if n is 0.
func (g *Generator) Uint64N(n uint64) uint64 {
	if n == 0 {
		panic("dice: Uint64N(0)")
	}
	// This is Lemire's method. A rand.Rand would move g to the heap.
	for {
		if high, low := bits.Mul64(g.Uint64(), n); low >= n || low >= -n%n {
			return high
		}
	}
}

// Roll returns a face of d.
func (g *Generator) Roll(d Die) int {
	low, high := d.Range()
	return low + int(g.Uint64N(uint64(high-low+1)))
}

// stateLabel starts the binary form of every PCG.
const stateLabel = "pcg:"

// MarshalText gives the place in the stream as 32 hexadecimal digits.
func (g Generator) MarshalText() ([]byte, error) {
	state, err := g.pcg.MarshalBinary()
	if err != nil {
		return nil, err
	}
	return hex.AppendEncode(nil, state[len(stateLabel):]), nil
}

// UnmarshalText reads what MarshalText writes.
func (g *Generator) UnmarshalText(text []byte) error {
	state, err := hex.AppendDecode([]byte(stateLabel), text)
	if err != nil || g.pcg.UnmarshalBinary(state) != nil {
		return fmt.Errorf("%s is not the state of a generator, which is 32 hexadecimal digits", quote(string(text)))
	}
	return nil
}
