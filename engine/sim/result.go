package sim

import (
	"math"

	"peril/engine/content"
)

// Outcomes counts scenes, or whole runs, by how they ended.
type Outcomes struct {
	Won, Lost int
	Over      int // with no winner
}

// Finished returns the sum of the three.
func (o Outcomes) Finished() int { return o.Won + o.Lost + o.Over }

// WinRate returns the share that were won, and its 95% Wilson interval.
func (o Outcomes) WinRate() (p, low, high float64) {
	const z = 1.959964
	n := float64(o.Finished())
	if n == 0 {
		return 0, 0, 1
	}
	p = float64(o.Won) / n
	centre := (p + z*z/(2*n)) / (1 + z*z/n)
	spread := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n)) / (1 + z*z/n)
	return p, max(0, centre-spread), min(1, centre+spread)
}

func (o *Outcomes) count(outcome string) {
	switch outcome {
	case content.Won:
		o.Won++
	case content.Lost:
		o.Lost++
	default:
		o.Over++
	}
}

func (o *Outcomes) add(more Outcomes) {
	o.Won += more.Won
	o.Lost += more.Lost
	o.Over += more.Over
}

// A Result is what came of many runs.
type Result struct {
	Bots []string // the players', then the GM's if there is one; nil if runs were skipped
	Runs int      // finished, unfinished or failed
	Outcomes
	Unfinished int // the bots gave up, or played MaxRounds rounds or MaxScenes scenes
	Failed     int // the rules raised an error, or refused a bot's move

	// These are of the finished runs.
	Rounds map[int]int             // by how many rounds they took
	Fallen map[int]int             // by how many of the party had fallen at the end
	Losses map[string]int          // by reason
	Fired  map[string]int          // how often each trait acted, by name; 0 for one that never did
	Scenes map[string]*SceneResult // by full id

	Failure *Failure // the first of the failed runs

	// Interrupted is why the context ended, if it did so before the last run. It
	// has the place in the rules of the run that had then been going longest.
	Interrupted error
}

// A SceneResult is what came of one scene, each time that a finished run played it.
type SceneResult struct {
	Outcomes
	Rounds, Fallen int            // in all
	Triggers       map[string]int // how often each fired, by name
}

// A Failure is a run that ended in an error.
type Failure struct {
	Run int
	Err error
}

func newResult() *Result {
	return &Result{
		Rounds: map[int]int{}, Fallen: map[int]int{}, Losses: map[string]int{},
		Fired: map[string]int{}, Scenes: map[string]*SceneResult{},
	}
}

// scene returns the result for a scene, which it adds if need be.
func (r *Result) scene(id string) *SceneResult {
	if r.Scenes[id] == nil {
		r.Scenes[id] = &SceneResult{Triggers: map[string]int{}}
	}
	return r.Scenes[id]
}

// countFinished adds a run that played these scenes, in which these traits acted.
func (r *Result) countFinished(scenes []playedScene, traits map[string]int) {
	rounds, decisive := 0, scenes[0]
	for _, s := range scenes {
		sum := r.scene(s.id)
		sum.count(s.outcome)
		sum.Rounds += s.rounds
		sum.Fallen += s.fallen
		addAll(sum.Triggers, s.triggers)
		rounds += s.rounds
		if !s.interlude {
			decisive = s
		}
	}
	r.count(decisive.outcome)
	if decisive.outcome == content.Lost {
		r.Losses[decisive.reason]++
	}
	r.Rounds[rounds]++
	r.Fallen[decisive.fallen]++
	addAll(r.Fired, traits)
}

// earlier returns the failure of the earlier run. Either may be nil.
func earlier(a, b *Failure) *Failure {
	if a == nil || b != nil && b.Run < a.Run {
		return b
	}
	return a
}

// Add counts more runs in. The order in which results are added does not matter.
func (r *Result) Add(more *Result) {
	r.Runs += more.Runs
	r.add(more.Outcomes)
	r.Unfinished += more.Unfinished
	r.Failed += more.Failed
	addAll(r.Rounds, more.Rounds)
	addAll(r.Fallen, more.Fallen)
	addAll(r.Losses, more.Losses)
	addAll(r.Fired, more.Fired)
	for id, s := range more.Scenes {
		sum := r.scene(id)
		sum.add(s.Outcomes)
		sum.Rounds += s.Rounds
		sum.Fallen += s.Fallen
		addAll(sum.Triggers, s.Triggers)
	}
	r.Failure = earlier(r.Failure, more.Failure)
}

func addAll[K comparable](sum, more map[K]int) {
	for key, n := range more {
		sum[key] += n
	}
}

// MeanRounds returns the mean length of the finished runs, or 0 with none.
func (r *Result) MeanRounds() float64 { return mean(r.Rounds) }

// MeanFallen returns how many of the party fell in the average finished run.
func (r *Result) MeanFallen() float64 { return mean(r.Fallen) }

func mean(counts map[int]int) float64 {
	sum, runs := 0, 0
	for value, n := range counts {
		sum += value * n
		runs += n
	}
	return float64(sum) / float64(max(1, runs))
}
