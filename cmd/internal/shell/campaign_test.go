package shell

import (
	"slices"
	"testing"

	"peril/engine"
)

// The awards are 1, 3 and 10, so in a numbered menu a 3 would be the third of them.
func TestAMilestonesAwardsAreNotNumbered(t *testing.T) {
	p := &player{answers: []string{"3"}}
	sit(t, Config{Asker: p}).do("scene heroic", "add hero Ember", "milestone ember", "expect ember.xp 3")
	if len(p.prompts) != 1 || !p.prompts[0].Numeric {
		t.Errorf("got %+v", p.prompts)
	}
}

// A merciful player picks hold-back from the first menu, and takes every suggestion after that.
type merciful struct{ menus int }

func (p *merciful) Ask(q *engine.Prompt) (string, error) {
	if q.ID != engine.MenuQuestion {
		return "", nil
	}
	if p.menus++; slices.ContainsFunc(q.Options, func(o engine.Choice) bool { return o.Answer == "hold-back" }) {
		return "hold-back", nil
	}
	return "", nil
}

func TestHoldingBackFromAMenuOutlastsTheDefendersMenus(t *testing.T) {
	p := &merciful{}
	sit(t, Config{Asker: p}).do("scene red-ridge", "remove gus",
		"set nell.stress.physical d12", "set kid.stress.physical d12",
		"dice d8=8,8,8,8,8,2,2,2,2,2,2,2 d6=2", "next",
		"expect nell.status out", "expect nell.trauma.physical none",
		"expect kid.status out", "expect kid.trauma.physical none")
	if p.menus < 2 {
		t.Errorf("only %d menu was shown, so none came after the pick", p.menus)
	}
}
