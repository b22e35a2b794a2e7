package rules_test

import (
	"cmp"
	"errors"
	"testing"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/internal/enginetest"
	"peril/engine/rules"
	"peril/engine/state"
)

// telling returns a hook that tells some text.
func telling(rt *runtime, text string) *rules.Hook {
	return hook(func(rules.Slot, *rules.Event) { rt.Run.Tell(text) })
}

func TestHookOrder(t *testing.T) {
	frail := func(priority int) func(*runtime) {
		return func(rt *runtime) {
			rt.Declare("frail", rules.Trait{}, "hit", rules.Hooks{Priority: priority, Before: hook(func(_ rules.Slot, e *rules.Event) {
				enginetest.Put(e, "amount", 2*e.Details.Value("amount").(state.Int))
			})})
		}
	}
	const (
		armorFirst = "set rat.traits.armor true\nset rat.traits.frail true\ndice d6=4\nstrike bo rat\n"
		frailFirst = "set rat.traits.frail true\nset rat.traits.armor true\ndice d6=4\nstrike bo rat\n"
	)
	enginetest.Run(t,
		test{Name: "equals go by the sheet", Rules: frail(0), Script: armorFirst + "expect rat.hp 3"},
		test{Name: "equals go by the sheet, reversed", Rules: frail(0), Script: frailFirst + "expect rat.hp 2"},
		test{Name: "a higher priority goes first", Rules: frail(1), Script: armorFirst + "expect rat.hp 2"},
		test{Name: "a lower priority goes last", Rules: frail(-1), Script: frailFirst + "expect rat.hp 3"},
		test{Name: "rules, the scene, the target, then others in play",
			Yard: content.Scene{Traits: state.Map{{Key: "watch", Value: state.Bool(true)}}},
			Rules: func(rt *runtime) {
				rt.Declare("watch", rules.Trait{}, "hit", rules.Hooks{AnyOn: hook(func(self rules.Slot, _ *rules.Event) {
					rt.Run.Tell("seen by " + cmp.Or(self.Owner.Name(), "the scene"))
				})})
				rt.Rule("law", "hit", rules.Hooks{Before: telling(rt, "before"), On: telling(rt, "after")})
			}, Script: `
			add cy traits.watch=true
			away cy
			set ada.traits.watch true
			set ada.traits.armor true
			set rat.traits.watch true
			dice d6=4
			strike bo rat
			> before
			> Rat: hp 3 → 2
			> after
			> seen by the scene
			> seen by Rat
			> seen by Ada
			- Cy
			- The armor holds`},
	)
}

func TestHooksChangeWhatHappens(t *testing.T) {
	cancel := func(rt *runtime) *rules.Hook {
		return hook(func(_ rules.Slot, e *rules.Event) { rt.Must(rt.Run.Events.Cancel(e, "Warded")) })
	}
	enginetest.Run(t,
		test{Name: "cancel", Rules: func(rt *runtime) {
			rt.Rule("ward", "hit", rules.Hooks{Before: cancel(rt), On: telling(rt, "after")})
		}, Script: `
			dice d6=4
			strike bo rat
			> Warded (ward)
			- after
			expect rat.hp 3`},
		test{Name: "cancel too late", Rules: func(rt *runtime) { rt.Rule("ward", "hit", rules.Hooks{On: cancel(rt)}) }, Script: `
			dice d6=4
			strike bo rat
			! only a before hook can cancel it`},
		test{Name: "cancelling an arrival refuses the command", Rules: func(rt *runtime) {
			rt.Declare("ward", rules.Trait{}, "add", rules.Hooks{Before: cancel(rt)})
		}, Script: `
			add robot traits.ward=true
			! Warded`},
		test{Name: "instead", Rules: func(rt *runtime) {
			rt.Rule("mercy", "defeat", rules.Hooks{Before: hook(func(_ rules.Slot, e *rules.Event) {
				rt.Must(rt.Run.Events.Instead(e, func() { rt.Must(rt.Run.Cast.Remove(e.Details.Entity("target"))) }))
			})})
		}, Script: `
			set rat.status defeated
			> Rat leaves the scene (mercy)
			expect scene.outcome playing`},
		test{Name: "an event that sets itself off is stopped", Rules: func(rt *runtime) {
			rt.Declare("spawn", rules.Trait{}, "add", rules.Hooks{On: hook(func(self rules.Slot, _ *rules.Event) {
				_, err := rt.Run.Cast.AddCopy(self.Owner, nil)
				rt.Must(err)
			})})
		}, Script: `
			add robot traits.spawn=true
			! nested more than 32 deep`},
		test{Name: "a nested line that fails takes back only its own work", Rules: func(rt *runtime) {
			rt.Command("try", func() {
				rt.Must(rt.Run.Commands.RunLine("set ada.hp 1", enginetest.Pack, false))
				rt.Run.Tell(rt.Run.Commands.RunLine("away bo,rat", enginetest.Pack, false).Error())
			})
		}, Script: `
			try
			> Rat is not in the party
			- Bo is away
			expect ada.hp 1
			expect bo.status active`},
	)
}

func TestTraceNamesEachHook(t *testing.T) {
	table := enginetest.Start(t, enginetest.Game{})
	table.Input.Trace = true
	table.Play(`
		add wolf
		dice d6=4
		strike bo wolf
		> event hit
		> before hit: armor of Wolf, keep:armor
		dice d6=4
		as bo strike bo wolf
		- event hit`)
}

func TestSlots(t *testing.T) {
	fallback := func(rt *runtime) {
		params := state.Fields{enginetest.Field("when", "text", nil)}
		rt.Declare("custom", rules.Trait{Fallback: []string{"text", "when"}, Params: params, Kinds: []string{enginetest.Knight}}, "hit", rules.Hooks{})
	}
	enginetest.Run(t,
		test{Name: "a trait says who may carry it", Script: `
			add chest Box lock=d6 traits.armor=true
			! a chest cannot carry armor, which is for a knight, squire or beast
			set scene.traits.armor true
			! a scene cannot carry armor
			set ada.traits.armour true
			! did you mean "armor"
			set ada.traits.armor true
			expect ada.traits.armor.by 1`},
		test{Name: "a short name is sought among the traits that fit", Rules: func(rt *runtime) {
			rt.Must(rt.Run.Book.AddTrait(&rules.Trait{Ref: content.Ref{Pack: "locks", Short: "armor"}, Name: "Iron bands", Kinds: []string{enginetest.Chest}}))
		}, Script: `
			add chest Box lock=d6 traits.armor=true
			show box
			> Iron bands
			set ada.traits.armor true
			show ada
			> Hits do 1 less.`},
		test{Name: "a fallback takes a slot that has its keys", Rules: fallback, Script: `
			set ada.traits.oath.text "Never flees."
			show ada
			> Oath. Never flees.
			set ada.traits.armour true
			! there is no trait "armour"
			set rat.traits.oath.text "Never flees."
			! oath`},
		test{Name: "a trait checks and words its own slot", Rules: func(rt *runtime) {
			size := enginetest.Field("size", "int", state.Int(2))
			rt.Declare("herd", rules.Trait{
				Params: state.Fields{size},
				Word:   func(self rules.Slot) string { return self.Owner.Name() + " is one of {size}." },
				Check: func(self rules.Slot) (problem string) {
					if self.Param(size).(state.Int) < 2 {
						return "a herd needs two"
					}
					return ""
				},
			}, "hit", rules.Hooks{})
		}, Script: `
			add robot traits.herd=true traits.herd.size=1
			! traits.herd: a herd needs two
			set rat.traits.herd true
			set rat.traits.herd.size 1
			! Rat.traits.herd: a herd needs two
			show rat
			> Rat is one of 2.`},
		test{Name: "what a trait remembers is the GM's", Rules: func(rt *runtime) {
			rt.Declare("grudge", rules.Trait{}, "hit", rules.Hooks{On: hook(func(self rules.Slot, _ *rules.Event) {
				field, path := self.Memory()
				rt.Must(rt.Run.Fields.Set(self.Owner, rt.Run.Model.Fields(self.Owner).Get(field), path, state.Map{{Key: "plan", Value: state.Text("revenge")}}))
			})})
		}, Script: `
			set rat.traits.grudge true
			dice d6=4
			as bo strike bo rat
			- revenge
			get rat.traits.grudge.memory.plan
			> revenge
			as bo get rat.traits.grudge.memory
			- revenge
			as bo get rat.traits
			- revenge
			as bo show rat
			- revenge`},
	)
}

func TestADefinitionWithTheWrongTraitFailsAtItsPlace(t *testing.T) {
	table := enginetest.Start(t, enginetest.Game{Edit: func(c *content.Content) {
		wolf := c.Definitions.Get("keep:wolf")
		wolf.Kind, wolf.Fields = enginetest.Chest, wolf.Fields.With("lock", state.Text("d6"))
	}})
	_, err := table.Run(t.Context(), engine.Input{Line: "add wolf"})
	if problem, ok := errors.AsType[*content.Problem](err); !ok || problem.Place.String() != "keep.toml:3" {
		t.Errorf("got %v, want a problem at keep.toml:3", err)
	}
}
