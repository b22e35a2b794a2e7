package odds_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"peril/engine/dice"
	"peril/engine/odds"
)

func sum(text string) (odds.Dist, error) { return odds.Sum(must(dice.Parse(text))) }

type count func() (odds.Dist, error)

func sumOf(text string) count { return func() (odds.Dist, error) { return sum(text) } }

func bestOf(text string, keep int, effect bool) count {
	p := pool(text)
	return func() (odds.Dist, error) { return odds.Best(p, dice.Best{Keep: keep, Aside: 1, Effect: effect}) }
}

func tallyOf(text string) count {
	rolled := unrolled(pool(text))
	return func() (odds.Dist, error) { return highAndLow(rolled) }
}

const thirty = "6d12 6d10 6d8 6d6 6d4"

func largeCounts() map[string]count {
	return map[string]count{
		"best 2 of 12":         bestOf("2d12 3d10 3d8 2d6 2d4", 2, false),
		"best 2 of 12 effect":  bestOf("2d12 3d10 3d8 2d6 2d4", 2, true),
		"best 2 of 30":         bestOf(thirty, 2, false),
		"best 15 of 30":        bestOf(thirty, 15, false),
		"best 25 of 30 effect": bestOf(thirty, 25, true),
		"best 2 of 1000":       bestOf("500d12 500d4", 2, true),
		"tally of 18":          tallyOf("4d10 5d6 3d4 6d8"),
		"tally of 30":          tallyOf(thirty),
		"tally of 1000":        tallyOf("999d6 d1000000"),
		"sum 30d20kh15":        sumOf("30d20kh15"),
		"sum 100d100":          sumOf("100d100"),
		"sum 1000d6":           sumOf("1000d6"),
		"sum 1000d20kh3":       sumOf("1000d20kh3"),
	}
}

func tooLargeCounts() map[string]count {
	return map[string]count{
		"sum outcomes":   sumOf("d1000000"),
		"sum steps":      sumOf("1000d100"),
		"sum kept":       sumOf("1000d1000000kh500"),
		"sum many terms": sumOf(strings.Repeat("2d1000000kh+", 500) + "1"),
		"sum exploding":  sumOf("1000d1000000!"),
		"best sides":     bestOf("3d1000000", 2, false),
		"best kept":      bestOf("500d12 500d10", 500, true),
		"tally":          tallyOf("500d8 500d6"),
		"best dice":      func() (odds.Dist, error) { return odds.Best(dice.Of(1001, 6), dice.Best{Keep: 2}) },
		"versus": func() (odds.Dist, error) {
			d := must(sum("d2000"))
			return odds.Versus(d, d, nil, func(_, _ []int) []int { return nil })
		},
	}
}

func TestLargeCountsAddUp(t *testing.T) {
	for name, count := range largeCounts() {
		d, err := count()
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
		total := 0.0
		for _, o := range d.Outcomes {
			total += o.P
		}
		near(t, name, total, 1, 1e-11)
	}
}

func TestRefusals(t *testing.T) {
	refused := func(name string, err error, want string) {
		if err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > 250 {
			t.Errorf("%s: got %.300v, want a short error with %q", name, err, want)
		}
	}
	for name, count := range tooLargeCounts() {
		_, err := count()
		refused(name, err, "the limit is")
	}
	_, err := sum("4d6!kh3")
	refused("exploding and kept", err, "4d6!kh3 cannot be counted")
	_, err = odds.Tally(nil, []dice.Score{{Counter: 1}}, []string{"x"})
	refused("unnamed counter", err, "counter 1")
}

func BenchmarkCount(b *testing.B)  { benchmark(b, largeCounts(), false) }
func BenchmarkRefuse(b *testing.B) { benchmark(b, tooLargeCounts(), true) }

func benchmark(b *testing.B, counts map[string]count, refused bool) {
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := counts[name](); (err != nil) != refused {
					b.Fatal("the error is", err)
				}
			}
		})
	}
}
