package referee_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/internal/enginetest"
	"peril/engine/rules"
	"peril/engine/state"
)

func TestView(t *testing.T) {
	table := enginetest.Start(t, enginetest.Game{Rules: func(rt *enginetest.Runtime) {
		for _, event := range []string{"board", "show", "status"} {
			rt.Rule("aside-"+event, event, rules.Hooks{On: enginetest.Hook(func(rules.Slot, *rules.Event) {
				rt.Run.Reportf(engine.NoteReport, "a trapdoor")
			})})
		}
	}})
	table.Play("away bo\nnext")
	view, err := table.View(t.Context())
	if err != nil || view.Game != "The Keep" || view.Scene != "The Yard" || view.Round != 2 || view.Outcome != content.Playing || len(view.Cast) != 3 {
		t.Fatalf("got %+v (%v)", view, err)
	}
	if want := table.Seat("ada").Characters; !slices.Equal(view.Awaited, want) {
		t.Errorf("awaits %v, want %v", view.Awaited, want)
	}
	if bo, rat := view.Cast[1], view.Cast[2]; bo.Status != "away" || !bo.Party || rat.Kind != "beast" || rat.Party {
		t.Errorf("the sheets are %+v and %+v", bo, rat)
	}
	secrets := func(v engine.View) int {
		return strings.Count(enginetest.Text(slices.Concat(v.Status, v.Board, v.Cast[0].Reports)), "trapdoor")
	}
	if player, gm := secrets(view.For(table.Seat("ada"))), secrets(view.For(engine.Seat{})); player != 0 || gm != 3 {
		t.Errorf("a player sees %d notes and the GM %d; want 0 and 3", player, gm)
	}
	if status, err := table.Status(t.Context()); err != nil || !strings.HasPrefix(status[0].Text, "Waiting for Ada") {
		t.Errorf("the status is %v (%v)", status, err)
	}
}

func TestMoves(t *testing.T) {
	for _, test := range []struct{ script, seat, want string }{
		{"", "", "strike; next"},
		{"", "ada", "strike who=Ada"},
		{"", "table", ""},
		{"", "newcomer", "add keep:knight; add keep:squire; add keep:cy"},
		{"away ada", "ada", ""},
		{"remove rat", "ada", ""},
		{"away ada,bo", "", "next"},
		{"away ada,bo\nset scene.next hall\nend over", "", "next; continue"},
	} {
		table, seat := enginetest.Start(t, enginetest.Game{}), engine.Seat{}
		if table.Play(test.script); test.seat != "" {
			seat = table.Seat(test.seat)
		}
		before := enginetest.Snapshot(table.World())
		moves, err := table.Moves(t.Context(), seat)
		var lines []string
		for _, move := range moves {
			lines = append(lines, move.Line)
		}
		if got := strings.Join(lines, "; "); got != test.want || err != nil {
			t.Errorf("after %q, %q has the moves %q (%v); want %q", test.script, test.seat, got, err, test.want)
		}
		if enginetest.Snapshot(table.World()) != before {
			t.Errorf("finding the moves of %q changed the state", test.seat)
		}
	}
}

func TestCommandsDescribeTheirQuestions(t *testing.T) {
	table := enginetest.Start(t, enginetest.Game{Rules: func(rt *enginetest.Runtime) {
		rt.Share(enginetest.Question("feint", "text", rules.Question{Joins: "hard", Help: "Which side?", Choices: enginetest.Choices("left", "right"), Suggestion: state.Bool(false)}))
	}})
	commands, err := table.Commands(t.Context(), table.Seat("ada"))
	if err != nil {
		t.Fatal(err)
	}
	want := []engine.QuestionHelp{
		{ID: "who", Help: "Who strikes?"}, {ID: "target", Help: "At what?"},
		{ID: "hard", Help: "A hard hit does 2. [no]"}, {ID: "feint", Help: "Which side? It takes left or right. [none]"},
	}
	if strike := commands[0]; strike.Usage != "strike WHO TARGET [hard] [feint=…]" || !slices.Equal(strike.Questions, want) {
		t.Errorf("got %+v", strike)
	}
}

func TestBots(t *testing.T) {
	table := enginetest.Start(t, enginetest.Game{Rules: func(rt *enginetest.Runtime) {
		eager := rt.Run.Book.Bots.Get("keep:eager")
		rt.Run.Book.Bots.Add(&rules.Bot{Ref: enginetest.Ref("sly"), Move: eager.Move, Answers: map[string]func(rules.Details) state.Value{
			"grip": func(rules.Details) state.Value { return state.Text("low") },
		}})
		rt.Run.Book.Bots.Add(&rules.Bot{Ref: enginetest.Ref("idle"), GM: true, Default: true})
	}})
	ctx, sly := t.Context(), []string{"sly"}
	if playing, err := table.Bots(ctx, sly); !slices.Equal(playing, []string{"sly", "idle"}) {
		t.Errorf("%q are playing (%v)", playing, err)
	}
	if _, err := table.Bots(ctx, []string{"sly", "eager"}); err == nil {
		t.Error("two bots may play one side")
	}
	const move = "strike Ada Rat hard grip=low"
	if hint, err := table.Hint(ctx, sly); hint != move {
		t.Errorf("the hint is %q (%v), want %q", hint, err, move)
	}
	if result, err := table.Game.Play(ctx, sly); err != nil || result.Step.FullLine() != move {
		t.Errorf("the bots played %+v (%v), want %q", result, err, move)
	}
	table.Play("remove rat")
	if _, err := table.Game.Play(ctx, nil); !errors.Is(err, engine.ErrNoMove) {
		t.Errorf("with nothing to strike, got %v", err)
	}
}

func TestLeftoversAreNamedAndKept(t *testing.T) {
	table := enginetest.Start(t, enginetest.Game{Rules: func(rt *enginetest.Runtime) {
		rt.Declare("luck", rules.Trait{}, "hit", rules.Hooks{})
	}})
	table.Play("set ada.traits.luck true\nset ada.secret spy")
	edited := enginetest.Game{Edit: func(c *content.Content) {
		knight := c.Kinds.Get(enginetest.Knight)
		knight.Fields = slices.DeleteFunc(slices.Clone(knight.Fields), func(f *state.Field) bool { return f.Name == "secret" })
	}}
	if err := table.UseRules(t.Context(), edited); err != nil {
		t.Fatal(err)
	}
	found, err := table.Leftovers(t.Context())
	if len(found) != 2 || !strings.Contains(found[0], "Ada.secret") || !strings.Contains(found[1], `"keep:luck"`) {
		t.Errorf("got %q (%v)", found, err)
	}
	table.Play(`
		show ada
		> Its trait is missing
		> Secret: spy
		as bo show ada
		- spy
		as bo get ada.secret
		! has no field`)
}
