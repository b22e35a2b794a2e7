package sim

import (
	"math"

	"peril/engine"
	"peril/engine/content"
)

// A Result is what came of many runs.
type Result struct {
	Bots        []string // the players', then the GM's if there is one
	Runs        int      // the sum of the next four
	Won, Lost   int
	Unfinished  int // the bots gave up, or played MaxRounds rounds
	Failed      int // the rules raised an error, or refused a bot's move
	Interrupted bool

	// These are of the finished runs: those won or lost.
	Rounds map[int]int    // by the round that they ended in
	Fallen map[int]int    // by how many of the party had fallen by then
	Losses map[string]int // by reason
	Fired  map[string]int // how often each trait did something, by name

	Failure *Failure // the first of the failed runs
}

// A Failure is a run that ended in an error.
type Failure struct {
	Run int
	Err error
}

func newResult() *Result {
	return &Result{Rounds: map[int]int{}, Fallen: map[int]int{}, Losses: map[string]int{}, Fired: map[string]int{}}
}

// count adds the run that g has just played.
func (r *Result) count(run int, g *engine.Simulation, err error) {
	r.Runs++
	switch {
	case err != nil:
		r.Failed++
		r.Failure = earlier(r.Failure, &Failure{run, err})
		return
	case g.Model().Outcome() == content.Playing:
		r.Unfinished++
		return
	case g.Model().Outcome() == content.Won:
		r.Won++
	default:
		r.Lost++
		r.Losses[g.Tally.Reason]++
	}
	r.Rounds[g.Model().Round()]++
	r.Fallen[fallen(g.Model())]++
	addAll(r.Fired, g.Tally.Traits)
}

// earlier returns the failure of the earlier run. Either may be nil.
func earlier(a, b *Failure) *Failure {
	if a == nil || b != nil && b.Run < a.Run {
		return b
	}
	return a
}

// add is commutative, so the order in which jobs finish does not matter.
func (r *Result) add(part *Result) {
	r.Runs += part.Runs
	r.Won += part.Won
	r.Lost += part.Lost
	r.Unfinished += part.Unfinished
	r.Failed += part.Failed
	addAll(r.Rounds, part.Rounds)
	addAll(r.Fallen, part.Fallen)
	addAll(r.Losses, part.Losses)
	addAll(r.Fired, part.Fired)
	r.Failure = earlier(r.Failure, part.Failure)
}

func addAll[K comparable](sum, part map[K]int) {
	for key, n := range part {
		sum[key] += n
	}
}

// WinRate returns the share of finished runs that were won, and its 95% Wilson
// interval.
func (r *Result) WinRate() (p, low, high float64) {
	const z = 1.959964
	n := float64(r.Won + r.Lost)
	if n == 0 {
		return 0, 0, 1
	}
	p = float64(r.Won) / n
	centre := (p + z*z/(2*n)) / (1 + z*z/n)
	spread := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n)) / (1 + z*z/n)
	return p, max(0, centre-spread), min(1, centre+spread)
}

// MeanRounds returns the mean length of the finished runs, or 0 with none.
func (r *Result) MeanRounds() float64 {
	sum := 0
	for round, n := range r.Rounds {
		sum += round * n
	}
	return float64(sum) / float64(max(1, r.Won+r.Lost))
}
