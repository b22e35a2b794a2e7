package rules_test

import (
	"testing"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/internal/enginetest"
	"peril/engine/rules"
	"peril/engine/state"
)

func TestTwoPacksDeclareOneCommand(t *testing.T) {
	addPacks := func(c *content.Content) {
		c.Packs = append(c.Packs, &content.Pack{Name: "mine", Path: "mine.toml"}, &content.Pack{Name: "yours", Path: "yours.toml"})
	}
	const bundled = enginetest.Pack
	for _, test := range []struct {
		name, first, second string
		builtOn             []string // what the second needs
		script              string
	}{
		{"a user's own wins over a bundled one that comes later", "mine", bundled, nil, "scene yard\nwave\n> mine waves"},
		{"a pack replaces one that it builds on", bundled, "mine", []string{bundled}, "scene yard\nwave\n> mine waves"},
		{"strangers clash", "mine", "yours", nil, "scene yard\n! pack \"mine\" already has a command \"wave\""},
	} {
		t.Run(test.name, func(t *testing.T) {
			game := enginetest.Game{Edit: addPacks, Rules: func(rt *runtime) {
				for _, pack := range []string{test.first, test.second} {
					wave := func() state.Map { rt.Run.Tell(pack + " waves"); return nil }
					rt.Must(rt.Run.Book.AddCommand(&rules.Command{Name: "wave", Pack: pack, Run: wave}, test.builtOn))
				}
			}}
			enginetest.New(t, game, engine.Options{}).Play(test.script)
		})
	}
}

func TestACommandMayHaveTwoWords(t *testing.T) {
	enginetest.Run(t, test{Name: "camp make", Rules: func(rt *runtime) {
		rt.Echo("camp make", question("where", "text", rules.Question{}))
		rt.Echo("camp break")
	}, Script: `
		Camp Make hill
		> where is hill
		camp mkae
		! camp is followed by make or break; did you mean "make"`})
}
