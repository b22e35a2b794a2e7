package model_test

import (
	"slices"
	"testing"

	"peril/engine/internal/enginetest"
	"peril/engine/state"
)

func TestKindsOf(t *testing.T) {
	const knight, squire, beast = enginetest.Knight, enginetest.Squire, enginetest.Beast
	m := enginetest.Start(t, enginetest.Game{}).Model()
	for name, want := range map[string][]string{
		"squire":     {squire},
		"knight":     {knight, squire},
		"Knights":    {knight, squire},
		"keep:beast": {beast},
		"fighter":    {knight, squire, beast},
		"party":      {knight, squire},
		"dragon":     nil,
	} {
		if got, err := m.KindsOf(name, ""); !slices.Equal(got, want) || (err != nil) != (want == nil) {
			t.Errorf("KindsOf(%q) = %q, %v; want %q", name, got, err, want)
		}
	}
}

func TestPartyHoldsThoseAwayButNoGuests(t *testing.T) {
	table := enginetest.Start(t, enginetest.Game{})
	table.Play("add cy\nset scene.guests cy\nadd squire Pip\naway ada")
	if got, want := state.Names(table.Model().Party()), []string{"Ada", "Bo", "Pip"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMeant(t *testing.T) {
	var game enginetest.Game
	game.Yard.Goal.Protect = []string{"Ada"}
	game.Yard.Setup = enginetest.Lines("add robot count=2", `add beast "Robot Dog"`, "add wolf Fang", `add beast "Old Warden"`)
	for _, test := range []struct {
		script, name string
		want         []string
	}{
		{"", "robot", []string{"Robot", "Robot 2"}},
		{"", "Robot 2", []string{"Robot 2"}},
		{"", "wolf", []string{"Fang"}},
		{"", "Warden", []string{"Old Warden"}},
		{"add squire Pip", "knight", []string{"Ada", "Bo", "Pip"}},
		{"rename robot Tin", "Robot", []string{"Tin", "Robot 2"}},
		{"rename fang Grey\nrename grey Ash", "Fang", []string{"Ash"}},
		{"rename warden Tom\nrename fang Warden", "Warden", []string{"Tom"}},
		{`remove robot,"robot 2"`, "Robot", nil},
		{"remove warden\nadd beast \"Warden Cub\"", "Warden", nil},
		{"remove fang\nadd beast Fang", "Fang", []string{"Fang"}},
	} {
		table := enginetest.Start(t, game)
		table.Play(test.script)
		if got := state.Names(table.Model().Meant(test.name)); !slices.Equal(got, test.want) {
			t.Errorf("after %q, %s means %q; want %q", test.script, test.name, got, test.want)
		}
	}
}

func TestASettingFollowsUndo(t *testing.T) {
	table := enginetest.Start(t, enginetest.Game{})
	table.Play("set rules.most_hp 9")
	changed := table.Model().Setting("most_hp")
	table.Revert(table.Last)
	if undone := table.Model().Setting("most_hp"); changed != state.Int(9) || undone != state.Int(5) {
		t.Errorf("it was %v and then %v; want 9 and then 5", changed, undone)
	}
}
