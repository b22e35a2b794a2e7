package enginetest

import (
	"slices"

	"peril/engine/content"
	"peril/engine/dice"
	"peril/engine/model"
	"peril/engine/rules"
	"peril/engine/state"
)

func (rt *Runtime) declareGame() {
	rt.declareStrike()
	rt.Command("next", func() { rt.Must(rt.Run.Director().NextRound(rt.Run)) })

	by := Field("by", "int", state.Int(1))
	armor := rules.Trait{Text: "Hits do {by} less.", Params: state.Fields{by}, Kinds: []string{Knight, Squire, Beast}}
	rt.Declare("armor", armor, "hit", rules.Hooks{Before: Hook(func(self rules.Slot, e *rules.Event) {
		Put(e, "amount", max(e.Details.Value("amount").(state.Int)-self.Param(by).(state.Int), 0))
		rt.Run.Tell("The armor holds")
	})})

	rt.Rule("victory", "judge", rules.Hooks{On: Hook(func(_ rules.Slot, e *rules.Event) {
		if rt.Run.Model.Count([]string{Beast}) == 0 {
			Put(e, "outcome", state.Text(content.Won))
		}
	})})
	rt.Rule("recruits", "muster", rules.Hooks{On: Hook(func(_ rules.Slot, e *rules.Event) {
		count, _ := e.Details.Value("count").(state.Int)
		for range max(count, 1) {
			_, err := rt.Run.Cast.Add("squire", Pack, nil)
			rt.Must(err)
		}
	})})
	rt.Rule("turns", "status", rules.Hooks{On: Hook(func(_ rules.Slot, e *rules.Event) {
		var awaited state.List
		for _, member := range rt.Run.Model.Party() {
			if model.IsActive(member) {
				awaited = append(awaited, member.ID)
			}
		}
		Put(e, "awaited", awaited)
		rt.Run.Tell("Waiting for " + rt.Run.Model.Spell(awaited))
	})})
}

// declareStrike declares "strike WHO TARGET [hard]". A hit does 1, or 2 if hard.
// Whoever has a sword is asked for a grip before the roll. On a 6 the knight is asked
// for a prize, and on a 1 the GM for a cost.
func (rt *Runtime) declareStrike() {
	who := Question("who", "entity", rules.Question{Prompt: "Who strikes?", Kinds: []string{Knight, Squire}})
	target := Question("target", "entity", rules.Question{Prompt: "At what?", Kinds: []string{Beast}})
	hard := Question("hard", "bool", rules.Question{Help: "A hard hit does 2.", Optional: true, Suggestion: state.Bool(false)})
	grip := rt.Share(Question("grip", "text", rules.Question{Who: "who", Choices: Choices("high", "low"), Suggestion: state.Text("high")}))
	prize := rt.Share(Question("prize", "text", rules.Question{Who: "who", Choices: Choices("gold", "fame"), Suggestion: state.Text("gold")}))
	cost := rt.Share(Question("cost", "text", rules.Question{GM: true, Choices: Choices("bruise", "stumble"), Suggestion: state.Bool(false)}))
	hit := &rules.EventType{Ref: Ref("hit"), Help: "A strike lands.", About: []string{"target"}}
	rt.Run.Book.Events.Add(hit)

	strike := rt.Command("strike", func() {
		r, knight, beast, amount := rt.Run, rt.Pick(who), rt.Pick(target), state.Int(1)
		if rt.Ask(hard, nil) == state.Bool(true) {
			amount++
		}
		if slices.Contains(state.Texts(knight.Get("gear")), "sword") {
			rt.Tell(grip, knight)
		}
		rolled, title := []dice.Rolled{{Die: 6}}, knight.Name()+" rolls"
		rt.Must(r.Dice.Throw(title, knight, rolled))
		r.Dice.ReportRoll(title, rolled)
		if rolled[0].Face >= 4 {
			e := &rules.Event{Type: hit, Details: rt.Details(hit, rules.About(beast).With("amount", amount))}
			e.Default = func() { rt.wound(beast, e.Details.Value("amount").(state.Int)) }
			rt.Must(r.Events.Emit(e))
		}
		switch rolled[0].Face {
		case 6:
			rt.Tell(prize, knight)
		case 1:
			rt.Tell(cost, knight)
		}
	}, who, target, hard)
	strike.Help, strike.Players, strike.Actor = "Strikes at a beast.", true, "who"

	rt.Run.Book.Bots.Add(&rules.Bot{Ref: Ref("eager"), Help: "Strikes hard.", Default: true, Move: func() (string, state.Map) {
		cast := rt.Run.Model.World.Cast()
		i := slices.IndexFunc(cast, func(e *state.Entity) bool { return e.Kind() == Beast && model.IsActive(e) })
		if i < 0 {
			return "", nil
		}
		return "strike", state.Map{{Value: cast[0].ID}, {Value: cast[i].ID}, {Key: "hard", Value: state.Bool(true)}}
	}})
}

func (rt *Runtime) wound(e *state.Entity, amount state.Int) {
	r := rt.Run
	hp := r.Model.Fields(e).Get("hp")
	left := max(r.Model.Get(e, hp).(state.Int)-amount, 0)
	rt.Must(r.Fields.Set(e, hp, nil, left))
	if left == 0 {
		rt.Must(r.Cast.SetCommon(e, state.StatusField, state.Defeated))
	}
}
