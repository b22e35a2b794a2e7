package balance

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"peril/engine"
	"peril/engine/dice"
	"peril/engine/state"
	"peril/scripting"
)

func newTable(tb testing.TB, seed uint64, lines ...string) Table {
	tb.Helper()
	rules, _, err := scripting.Load(scripting.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	t := Table{Steps: func() []*engine.Step { return nil }, Rules: rules, Game: engine.New(rules, engine.Options{Seed: seed})}
	t.Header.Seed = seed
	for _, line := range lines {
		result, err := t.Game.Run(tb.Context(), engine.Input{Line: line})
		if err != nil {
			tb.Fatalf("%s: %v", line, err)
		}
		steps := append(t.Steps(), result.Step)
		t.Steps = func() []*engine.Step { return steps }
	}
	return t
}

// agree checks that the sampled chance of each value of one value is within 4.5
// standard errors of the exact chance of that value in the named column.
func agree(t *testing.T, table Table, command string, at valueID, dice, column string) {
	t.Helper()
	sample, err := Try(t.Context(), table.Game, engine.Seat{}, DefaultSeed, func() engine.Input { return engine.Input{Line: command} })
	if err != nil {
		t.Fatal(err)
	}
	exact, err := Count(t.Context(), table, dice)
	if err != nil {
		t.Fatal(err)
	}
	want, got := map[string]float64{}, map[string]float64{}
	for _, o := range exact.Outcomes {
		want[o.Values[slices.Index(exact.Names, column)].String()] += o.P
	}
	for _, s := range sample.changed[at].shares(sample.played) {
		if got[s.label] = s.p; want[s.label] == 0 {
			t.Errorf("%s: %s came to %s, which %s cannot", command, column, s.label, dice)
		}
	}
	n := float64(sample.played)
	for value, p := range want {
		if math.Abs(got[value]-p) > 4.5*math.Sqrt(max(0, p*(1-p))/n)+2/n {
			t.Errorf("%s: %s is %s in %.4f of %v tries, but the chance for %s is %.4f", command, column, value, got[value], n, dice, p)
		}
	}
}

func TestExactAndSampledOddsAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pool := func() string {
		all := make([]dice.Die, 1+random.IntN(6))
		for i := range all {
			all[i] = dice.Die(4 + 2*random.IntN(5))
		}
		return dice.NewPool(all...).String()
	}
	last := func(field string) valueID { return valueID{state.LastID, field} }
	t.Run("sums", func(t *testing.T) {
		table := newTable(t, 1)
		for range 4 {
			sum := fmt.Sprintf("%s+%dd6kh2-d4!", strings.ReplaceAll(pool(), " ", "+"), 2+random.IntN(4))
			agree(t, table, "roll "+sum, last("total"), sum, "value")
		}
	})
	t.Run("moves", func(t *testing.T) {
		for _, edge := range []string{"weakness", "strength"} {
			danger, bonus, threat := 1+random.IntN(3), random.IntN(5), random.IntN(4)
			table := newTable(t, 1, "scene danger-patrol", "add threat Swarm "+edge+"=daring",
				"add hero Rex style=atomic role=pilot daring=2 power=2 heart=1 action=2 battle=2 science=1", fmt.Sprint("set rex.threat_dice ", threat))
			for _, counter := range []string{"hits", "danger"} {
				agree(t, table, fmt.Sprintf("attack rex swarm daring science danger=%d bonus=%d", danger, bonus), last(counter),
					fmt.Sprintf("3d10 %dd6 %dd8 %dd4 %s", danger, bonus, threat, edge), counter)
			}
		}
	})
	t.Run("contests", func(t *testing.T) {
		table := newTable(t, 1, "scene heroic", "add hero Ada", "add villain Brute")
		for range 3 {
			ours, theirs := pool(), pool()
			agree(t, table, "roll "+ours, last("total"), ours, "total")
			agreeOnStress(t, table, ours, theirs)
		}
	})
}

// agreeOnStress compares the stress that an attack leaves with the exact effect die.
func agreeOnStress(t *testing.T, table Table, ours, theirs string) {
	t.Helper()
	sample, err := Try(t.Context(), table.Game, engine.Seat{}, DefaultSeed, func() engine.Input {
		return engine.Input{Line: fmt.Sprintf("attack ada brute %s react=%s", ours, strings.ReplaceAll(theirs, " ", ","))}
	})
	if err != nil {
		t.Fatal(err)
	}
	exact, err := Count(t.Context(), table, ours+" vs "+theirs)
	if err != nil {
		t.Fatal(err)
	}
	brute, _ := table.Game.World().Named("Brute")
	miss := map[string]float64{}
	for _, o := range exact.Outcomes {
		miss[strings.TrimPrefix(o.Values[slices.Index(exact.Names, "effect")].String(), "past ")] += o.P
	}
	for _, s := range sample.changed[valueID{brute.ID, "Brute: stress physical"}].shares(sample.played) {
		miss[s.label] -= s.p
	}
	for die, by := range miss {
		if math.Abs(by) > 2/math.Sqrt(float64(sample.played)) {
			t.Errorf("%s vs %s: the chances of %s stress differ by %.3f", ours, theirs, die, by)
		}
	}
}

func TestAnswersNeitherMoveNorRevealTheGenerator(t *testing.T) {
	var answers [][]engine.Report
	for seed := range uint64(2) {
		table := newTable(t, seed, "scene danger-patrol", "add threat Swarm",
			"add hero Rex style=atomic role=pilot daring=2 power=2 heart=1 action=2 battle=2 science=1")
		before := table.Game.World().Clone()
		study, err := Simulate(t.Context(), table, Plan{Subjects: []Subject{{}}, Runs: 50})
		if err != nil {
			t.Fatal(err)
		}
		sample, err := Try(t.Context(), table.Game, engine.Seat{}, DefaultSeed, func() engine.Input { return engine.Input{Line: "roll d20"} })
		if err != nil {
			t.Fatal(err)
		}
		if !table.Game.World().Equal(before) {
			t.Error("the game has changed")
		}
		if answers = append(answers, study.Reports()); sample.played == tries { // a busy machine may take fewer
			answers[seed] = append(answers[seed], sample.Reports()...)
		}
	}
	n := min(len(answers[0]), len(answers[1]))
	if diff := cmp.Diff(answers[0][:n], answers[1][:n]); diff != "" {
		t.Errorf("the answers depend on the game's generator:\n%s", diff)
	}
}

func TestAnInterruptedStudyReportsWhatItHas(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var told [][2]int
	study, err := Simulate(ctx, newTable(t, 1), Plan{
		Subjects: []Subject{{Name: "Tutorial", Line: "scene tutorial"}}, Runs: 100_000, Jobs: 1,
		Vary:     []Variation{{"party", []string{"1", "2"}}},
		Progress: func(done, total int) { told = append(told, [2]int{done, total}); cancel() },
	})
	if err != nil {
		t.Fatal(err)
	}
	reports := study.Reports()
	if got, want := reports[len(reports)-1].Text, fmt.Sprintf("Stopped early: this is what %d runs came to.", told[0][0]); got != want {
		t.Errorf("it ends %q, want %q", got, want)
	}
	if got := told[len(told)-1]; got != [2]int{200_000, 200_000} {
		t.Errorf("the progress ends at %v", got)
	}
}

func TestPercentKeepsCertaintyForWhatIsCertain(t *testing.T) {
	for p, want := range map[float64]string{0: "0%", 1e-9: "<0.01%", 0.67171: "67.17%", 0.999999: ">99.99%", 1: "100%"} {
		if got := percent(p, 2); got != want {
			t.Errorf("%v is %s, want %s", p, got, want)
		}
	}
}

func TestParseTarget(t *testing.T) {
	for text, want := range map[string]float64{"70%": 0.7, "70": 0.7, "0.7": 0.7, "0.5%": 0.005, "100%": 0, "0": 0, "NaN": 0, "most": 0} {
		if got, err := ParseTarget(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("%s is %v, %v; want %v", text, got, err, want)
		}
	}
}

// BenchmarkCount counts as the prompt does, through the pack's own Lua.
func BenchmarkCount(b *testing.B) {
	table := newTable(b, 1, "scene heroic")
	for _, dice := range []string{"2d12 3d10 3d8 2d6 2d4", "6d12 6d10 6d8 6d6 6d4", "6d12 6d10 6d8 6d6 6d4 vs 6d12 6d10 6d8 6d6 6d4"} {
		b.Run(dice, func(b *testing.B) {
			for b.Loop() {
				if _, err := Count(b.Context(), table, dice); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
