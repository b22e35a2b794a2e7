package shell

import "testing"

// The awards are 1, 3 and 10, so in a numbered menu a 3 would be the third of them.
func TestAMilestonesAwardsAreNotNumbered(t *testing.T) {
	p := &player{answers: []string{"3"}}
	sit(t, Config{Asker: p}).do("scene heroic", "add hero Ember", "milestone ember", "expect ember.xp 3")
	if len(p.prompts) != 1 || !p.prompts[0].Numeric {
		t.Errorf("got %+v", p.prompts)
	}
}
