package balance

import "encoding/json"

// A trialJSON is a trial as docs/odds.md describes it.
type trialJSON struct {
	Name       string            `json:"name"`
	Game       string            `json:"game"`
	With       map[string]string `json:"with,omitempty"`
	Proposed   bool              `json:"proposed,omitempty"`
	Bots       []string          `json:"bots"`
	Runs       int               `json:"runs"`
	Won        int               `json:"won"`
	Lost       int               `json:"lost"`
	Unfinished int               `json:"unfinished"`
	Failed     int               `json:"failed"`
	Over       int               `json:"over"`
	WinRate    float64           `json:"win_rate"`
	Interval   [2]float64        `json:"interval"`
	MeanRounds float64           `json:"mean_rounds"`
	Rounds     map[int]int       `json:"rounds"`
	Fallen     map[int]int       `json:"fallen"`
	Losses     map[string]int    `json:"losses"`
	Fired      map[string]int    `json:"fired"`
	NeverFired []string          `json:"never_fired"`
	Triggers   map[string]int    `json:"triggers"`
	Scenes     []sceneJSON       `json:"scenes,omitempty"`
}

type sceneJSON struct {
	Scene string `json:"scene"`
	Won   int    `json:"won"`
	Lost  int    `json:"lost"`
	Over  int    `json:"over"`
}

func (tr *trial) json() trialJSON {
	j := trialJSON{
		Name: tr.Name, Game: tr.content.Game.Name, With: map[string]string{}, Bots: tr.Bots,
		Runs: tr.Runs, Won: tr.Won, Lost: tr.Lost, Over: tr.Over, Unfinished: tr.Unfinished, Failed: tr.Failed,
		MeanRounds: tr.MeanRounds(), Rounds: tr.Rounds, Fallen: tr.Fallen, Losses: tr.Losses,
	}
	j.WinRate, j.Interval[0], j.Interval[1] = tr.WinRate()
	j.Fired, j.NeverFired = splitZeros(tr.Fired)
	_, j.Triggers = tr.triggers()
	for _, c := range tr.allChanges() {
		j.With[c.Path] = c.Value
	}
	if !tr.plan.Adventure {
		return j
	}
	for _, scene := range tr.allScenes() {
		row := sceneJSON{Scene: scene.Short}
		if s := tr.Scenes[scene.ID()]; s != nil {
			row.Won, row.Lost, row.Over = s.Won, s.Lost, s.Over
		}
		j.Scenes = append(j.Scenes, row)
	}
	return j
}

// MarshalJSON lists every trial. The first, or the first proposal, is also at the
// top level.
func (s *Study) MarshalJSON() ([]byte, error) {
	type failure struct {
		Run   int    `json:"run"`
		Error string `json:"error"`
	}
	out := struct {
		trialJSON
		Seed        uint64      `json:"seed,string"` // JavaScript would round a number
		Interrupted bool        `json:"interrupted"`
		Failure     *failure    `json:"failure,omitempty"`
		Trials      []trialJSON `json:"trials"`
	}{Seed: s.plan.Seed, Interrupted: s.Interrupted != nil}
	for _, sec := range s.sections {
		for _, tr := range sec.trials {
			one := tr.json()
			one.Proposed = tr == sec.proposal
			if out.Trials == nil || one.Proposed && !out.Proposed {
				out.trialJSON = one
			}
			out.Trials = append(out.Trials, one)
		}
	}
	if f := s.Failure(); f != nil {
		out.Failure = &failure{f.Run, f.Err.Error()}
	}
	return json.Marshal(out)
}
