package balance

import (
	"math"
	"slices"

	"peril/engine/sim"
)

const (
	firstRuns = 25 // of any value: enough to rule out one that is far from the target

	// tolerance is by how much a search expects, at worst, that another value is
	// nearer the target than the one that it proposes, at DefaultRuns.
	tolerance = 0.002

	// searchBudget is the most runs that settling between neighbours may take, as a
	// multiple of the most for one value.
	searchBudget = 3
)

// A search finds, among values that run from easy to hard, the one whose win rate
// is nearest to a target. It plays a value only while that could change the answer.
type search struct {
	target  float64
	maxRuns int // of one value
	values  []*candidate
	spent   int
}

// A candidate is a value that a search may propose.
type candidate struct {
	sim.Outcomes
	runs int
	play func(runs int) (sim.Outcomes, error) // plays so many more, and returns all so far
}

// playMore adds to a candidate's runs by a share of those that it has.
func (s *search) playMore(c *candidate) (err error) {
	runs := min(max(firstRuns, c.runs/3/firstRuns*firstRuns), s.maxRuns-c.runs)
	c.runs += runs
	s.spent += runs
	c.Outcomes, err = c.play(runs)
	return err
}

// excess returns by how much a candidate's win rate is over the target, and the
// variance of that. A value with which no run finishes counts as never won.
func (s *search) excess(c *candidate) (by, variance float64) {
	rate, _, _ := c.WinRate()
	n := float64(c.Finished() + 4) // two of each outcome, so that a clean sweep leaves doubt
	smoothed := float64(c.Won+2) / n
	return rate - s.target, smoothed * (1 - smoothed) / n
}

// orient puts the values in order from easy to hard, if they run the other way.
func (s *search) orient() error {
	first, last := s.values[0], s.values[len(s.values)-1]
	for first != last {
		for _, c := range []*candidate{first, last} {
			if err := s.playMore(c); err != nil {
				return err
			}
		}
		a, varianceA := s.excess(first)
		b, varianceB := s.excess(last)
		if math.Abs(a-b) > 3*math.Sqrt(varianceA+varianceB) || first.runs == s.maxRuns {
			if a < b {
				slices.Reverse(s.values)
			}
			break
		}
	}
	return nil
}

// nearest returns the index of the value to propose.
func (s *search) nearest() (best int, err error) {
	if best, err = s.bisect(); err != nil {
		return 0, err
	}
	for budget := s.spent + searchBudget*s.maxRuns; ; {
		best = s.climb(best)
		c := s.mostUseful(best)
		if c == nil || s.spent >= budget {
			return best, nil
		}
		if err := s.playMore(c); err != nil {
			return 0, err
		}
	}
}

// bisect returns the index of a value that is probably beside the target.
func (s *search) bisect() (middle int, err error) {
	for easy, hard := -1, len(s.values); hard-easy > 1; {
		middle = (easy + hard) / 2
		c := s.values[middle]
		for c.runs == 0 || s.isClose(c) && c.runs < min(3*firstRuns, s.maxRuns) {
			if err := s.playMore(c); err != nil {
				return 0, err
			}
		}
		if by, _ := s.excess(c); by > 0 {
			easy = middle
		} else {
			hard = middle
		}
	}
	return middle, nil
}

func (s *search) isClose(c *candidate) bool {
	by, variance := s.excess(c)
	return math.Abs(by) < 1.5*math.Sqrt(variance)
}

// lead returns by how much the value at best is nearer the target than its
// neighbour on one side (-1 or 1), and the variance of that. Since the values are
// in order, this is a matter of which side of the target their midpoint is on.
func (s *search) lead(best, side int) (by, variance float64) {
	a, varianceA := s.excess(s.values[best])
	b, varianceB := s.excess(s.values[best+side])
	return -float64(side) * (a + b), varianceA + varianceB
}

func (s *search) has(i int) bool { return 0 <= i && i < len(s.values) }

// climb moves from best to any neighbour that seems nearer the target.
func (s *search) climb(best int) int {
	for _, side := range []int{-1, 1} {
		for s.has(best+side) && s.values[best+side].runs > 0 {
			if by, _ := s.lead(best, side); by >= 0 {
				break
			}
			best += side
		}
	}
	return best
}

// mostUseful returns the candidate to play next, or nil if best is settled.
func (s *search) mostUseful(best int) (next *candidate) {
	c := s.values[best]
	if c.runs < s.maxRuns/4 { // the proposal's own win rate is part of the answer
		next = c
	}
	worst := tolerance * math.Sqrt(DefaultRuns/float64(s.maxRuns))
	for _, side := range []int{-1, 1} {
		if !s.has(best + side) {
			continue
		}
		// At best, the neighbour has the same win rate.
		by, variance := s.excess(c)
		risk := expectedShortfall(-2*float64(side)*by, 4*variance)
		neighbour := s.values[best+side]
		if neighbour.runs > 0 {
			risk = min(risk, expectedShortfall(s.lead(best, side)))
		}
		if neighbour.runs > c.runs {
			neighbour = c
		}
		if risk > worst && neighbour.runs < s.maxRuns {
			next, worst = neighbour, risk
		}
	}
	return next
}

// expectedShortfall returns how far below zero a normal variable falls on average,
// counting as zero the times that it does not.
func expectedShortfall(mean, variance float64) float64 {
	deviation := math.Sqrt(variance)
	z := mean / deviation
	return deviation*math.Exp(-z*z/2)/math.Sqrt(2*math.Pi) - mean*math.Erfc(z/math.Sqrt2)/2
}
