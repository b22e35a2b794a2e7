package shell

import "testing"

// The awards are 1, 3 and 10, so a 3 could also be read as the third of them.
func TestATypedAwardIsItsAmountOfXP(t *testing.T) {
	tb := sit(t, Config{Asker: &player{answers: []string{"3"}}})
	tb.do("scene heroic", "add hero Ember", "milestone ember", "expect ember.xp 3")
}
