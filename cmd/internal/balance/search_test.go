package balance

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"peril/engine/dice"
	"peril/engine/sim"
)

// coinSearch returns a search among coins that win at known rates.
func coinSearch(random *rand.Rand, rates []float64, target float64) (*search, map[*candidate]float64) {
	s, rateOf := &search{target: target, maxRuns: DefaultRuns}, map[*candidate]float64{}
	for _, rate := range rates {
		var total sim.Outcomes
		c := &candidate{play: func(runs int) (sim.Outcomes, error) {
			for range runs {
				if random.Float64() < rate {
					total.Won++
				} else {
					total.Lost++
				}
			}
			return total, nil
		}}
		s.values, rateOf[c] = append(s.values, c), rate
	}
	return s, rateOf
}

// fallingRates returns 40 win rates on a logistic curve.
func fallingRates(middle, steepness float64) (rates []float64) {
	for i := range 40 {
		rates = append(rates, 1/(1+math.Exp((float64(i)-middle)*steepness)))
	}
	return rates
}

func TestASearchProposesTheNearestValueInFewRuns(t *testing.T) {
	const searches = 400
	random := rand.New(rand.NewPCG(1, 2))
	for _, steepness := range []float64{0.2, 0.5, 1} {
		var regret, runs float64
		for i := range searches {
			target, rates := 0.3+0.6*random.Float64(), fallingRates(10+15*random.Float64(), steepness)
			if i%2 == 0 {
				slices.Reverse(rates)
			}
			s, rateOf := coinSearch(random, rates, target)
			if err := s.orient(); err != nil {
				t.Fatal(err)
			}
			best, err := s.nearest()
			if err != nil {
				t.Fatal(err)
			}
			least := 1.0
			for _, rate := range rates {
				least = min(least, math.Abs(rate-target))
			}
			regret += (math.Abs(rateOf[s.values[best]]-target) - least) / searches
			runs += float64(s.spent) / searches
		}
		if regret > 0.005 || runs > 1600 {
			t.Errorf("at steepness %v, proposals are %.2f points further off than the best, after %.0f runs", steepness, 100*regret, runs)
		}
	}
}

func TestASearchEndsWhereTheValueMakesNoDifference(t *testing.T) {
	s, _ := coinSearch(rand.New(rand.NewPCG(1, 2)), slices.Repeat([]float64{0.7}, 40), 0.7)
	if _, err := s.nearest(); err != nil || s.spent > 4*DefaultRuns {
		t.Errorf("it took %d runs, and gave %v", s.spent, err)
	}
}

func TestEachPoolOfASearchIsStrongerThanTheLast(t *testing.T) {
	var last dice.Pool
	for _, text := range pools() {
		p, err := dice.ParsePool(text)
		if err != nil {
			t.Fatal(err)
		}
		stronger := p.Len() >= last.Len() && !p.Equal(last)
		for i := 0; stronger && i < last.Len(); i++ {
			stronger = p.At(i) >= last.At(i)
		}
		if !stronger {
			t.Errorf("%s follows %s", p, last)
		}
		last = p
	}
}

func TestNumbersAround(t *testing.T) {
	for _, c := range []struct {
		n           float64
		isFraction  bool
		first, last string
	}{{2, false, "0", "12"}, {-2, false, "-12", "12"}, {0.3, true, "0", "1.17"}} {
		all := numbersAround(c.n, c.isFraction)
		if all[0] != c.first || all[len(all)-1] != c.last {
			t.Errorf("around %v are %s to %s, want %s to %s", c.n, all[0], all[len(all)-1], c.first, c.last)
		}
	}
	if n := len(numbersAround(1e6, false)); n > 500 {
		t.Errorf("a million has %d numbers around it, each of which would be checked", n)
	}
}
