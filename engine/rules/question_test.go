package rules_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"peril/engine"
	"peril/engine/internal/enginetest"
	"peril/engine/rules"
	"peril/engine/state"
)

type (
	test    = enginetest.Case
	runtime = enginetest.Runtime
)

var (
	question = enginetest.Question
	choices  = enginetest.Choices
	hook     = enginetest.Hook
)

const no = state.Bool(false)

// asking returns rules with the command "ask", which tells each question's answer.
func asking(questions ...*rules.Question) func(*runtime) {
	return func(rt *runtime) { rt.Echo("ask", questions...) }
}

func TestAnswersOnALine(t *testing.T) {
	enginetest.Run(t,
		test{Name: "in order or by id", Script: `
			dice d6=4
			strike target=rat hard ada grip=lo -- She lunges.
			> She lunges.
			> grip is low
			> Rat: hp 3 → 1`},
		test{Name: "mistakes are named", Script: `
			strike
			! "Who strikes?" needs an answer; add who= with Ada or Bo
			strike rat rat
			! Rat is a beast, not a knight or squire
			strike ada rat no more
			! "more" is one word too many
			strike ada rat grib=low
			! did you mean "grip"
			strike ada rat grip= low
			! is not a whole answer
			strike ada rat ada.hard=yes
			! is not put to any one character
			strike ada "rat
			! never closed
			strik ada
			! did you mean "strike"
			remove rat
			strike ada
			! no beast is in play`},
		test{Name: "a number within its bounds", Rules: asking(question("n", "int", rules.Question{
			Min: func(rules.Details) int { return 1 }, Max: func(rules.Details) int { return 3 },
		})), Script: `
			ask 3
			> n is 3
			ask 4
			! the most is 3
			ask 0
			! the least is 1
			ask
			! 1, 2 or 3`},
		test{Name: "a list names each option once", Rules: asking(question("kit", "list of text", rules.Question{Rest: true, Choices: choices("rope", "lamp")})), Script: `
			ask lamp ro
			> kit is lamp,rope
			ask kit="lamp, rope"
			> kit is lamp,rope
			ask none
			> kit is none
			ask rope rope
			! rope is named twice`},
		test{Name: "dice may have spaces", Rules: asking(question("pool", "dice", rules.Question{})), Script: `
			ask pool=2d8 d6
			> pool is 2d8,d6`},
		test{Name: "the rules' check gives the reason", Rules: asking(question("way", "text", rules.Question{
			Options: func(rules.Details) []rules.Option { return choices("up", "down") },
			Check: func(v state.Value, _ rules.Details) string {
				return map[string]string{"up": "the stair is gone"}[v.String()]
			},
		})), Script: `
			ask up
			! the stair is gone
			ask
			> way is down`},
		test{Name: "answers serve in turn, and may be for one character", Rules: func(rt *runtime) {
			vote := rt.Share(question("vote", "text", rules.Question{Who: "who", Suggestion: state.Text("pass")}))
			rt.Command("poll", func() {
				for _, member := range rt.Run.Model.Party() {
					rt.Tell(vote, member)
				}
			})
		}, Script: `
			poll vote=aye vote=nay
			> vote is aye
			> vote is nay
			poll bo.vote=nay
			> vote is pass
			> vote is nay
			poll vote=a vote=b vote=c
			! more often than it comes up`},
	)
}

func TestANameComesBeforeAYes(t *testing.T) {
	gale := question("gale", "bool", rules.Question{Suggestion: no})
	shared := func(questions ...*rules.Question) func(*runtime) {
		return func(rt *runtime) {
			rt.Share(gale)
			rt.Echo("ask", questions...)
		}
	}
	enginetest.Run(t,
		test{Name: "of someone in the scene", Script: `
			rename rat Hard
			dice d6=4
			strike bo hard
			> Hard: hp 3 → 2
			dice d6=4
			strike bo hard hard
			> Hard: hp 2 → 0`},
		test{Name: "or part of one", Rules: shared(question("who", "entity", rules.Question{})), Script: `
			rename bo "Gale Force"
			ask gale
			> who is "Gale Force"`},
		test{Name: "of an option in a list", Rules: shared(question("powers", "list of text", rules.Question{Rest: true, Choices: choices("Gale", "Frost")})), Script: `
			ask frost gale
			> powers is Frost,Gale
			ask gale
			> powers is Gale`},
		test{Name: "within free text", Rules: shared(question("title", "text", rules.Question{Rest: true}), gale), Script: `
			ask gale warning
			> title is "gale warning"
			> gale is no
			ask rising gale force
			> title is "rising gale force"
			ask storm gale
			> title is storm
			> gale is yes`},
		test{Name: "at the end of free text, if the question is another command's", Rules: shared(question("title", "text", rules.Question{Rest: true})), Script: `
			ask rising gale
			> title is "rising gale"`},
	)
}

func TestPrompts(t *testing.T) {
	enginetest.Run(t,
		test{Name: "only what is open and has a choice is asked", Script: `
			dice d6=6
			strike
			? who rat
			? who
			? who ada
			? grip
			? prize fame
			> who for anyone: Who strikes? (Ada, Bo) []
			> Rat is a beast
			> there is no suggestion
			> grip for Ada: grip? (high, low) [high]
			> grip is high
			> Ada rolls
			> prize is fame`},
		test{Name: "a list may be typed with spaces", Rules: asking(question("kit", "list of text", rules.Question{
			Choices: choices("long rope", "lamp"),
			Label: func(v state.Value, _ rules.Details) string {
				return map[string]string{"lamp": "gives light"}[v.String()]
			},
		})), Script: `
			ask
			? kit long rope
			> ("long rope", lamp gives light)
			> kit is "long rope"
			ask
			? kit lamp rope
			> kit is lamp,"long rope"`},
		test{Name: "no calls off a question that confirms", Rules: asking(question("sure", "bool", rules.Question{Confirm: true, Suggestion: state.Bool(true)})), Script: `
			ask
			? sure no
			! called off
			ask
			? sure
			> sure is yes`},
		test{Name: "a menu offers the optional questions", Rules: func(rt *runtime) {
			loud := question("loud", "bool", rules.Question{Optional: true, Suggestion: no, Brief: "shout"})
			tune := question("tune", "text", rules.Question{Optional: true, Suggestion: state.Text("march")})
			rt.Command("sing", func() {
				rt.Must(rt.Run.Questions.Menu("Anything more?", []*rules.Question{loud, tune}, rt.Details(nil, nil), true))
				rt.Tell(loud, nil)
				rt.Tell(tune, nil)
			}, loud, tune)
		}, Script: `
			sing
			? menu loud tune
			? tune jig
			> (loud shout, tune tune?)
			> loud is yes
			> tune is jig
			sing loud
			? menu
			> (tune tune?)
			> tune is march`},
		test{Name: "a pick outlasts the next menu, and is checked when it is used", Rules: func(rt *runtime) {
			hoarse := false
			loud := question("loud", "bool", rules.Question{Optional: true, Suggestion: no, Chance: true, Check: func(v state.Value, _ rules.Details) string {
				if hoarse && v != no {
					return "no voice is left"
				}
				return ""
			}})
			fast := question("fast", "bool", rules.Question{Optional: true, Suggestion: no})
			rt.Command("sing", func() {
				hoarse = false
				for _, q := range []*rules.Question{loud, fast} {
					rt.Must(rt.Run.Questions.Menu("Anything more?", []*rules.Question{q}, rt.Details(nil, nil), true))
				}
				for verse := 1; verse <= 3; verse++ {
					hoarse = verse == 3
					rt.Run.Tell(fmt.Sprintf("verse %d: %v, %v", verse, rt.Ask(loud, nil), rt.Ask(fast, nil)))
				}
			}, loud, fast)
		}, Script: `
			sing
			? menu loud
			? menu fast
			> verse 1: true, true
			> verse 2: true, false
			> loud was picked, but cannot be used now: no voice is left
			> verse 3: false, false`},
		test{Name: "a pick that could never be used is told of", Rules: func(rt *runtime) {
			why := func() string { return "only an encore has one" }
			solo := question("solo", "bool", rules.Question{Optional: true, Suggestion: no, Unused: why})
			encore := question("encore", "bool", rules.Question{Optional: true, Suggestion: no})
			rt.Command("sing", func() {
				rt.Must(rt.Run.Questions.Menu("Anything more?", []*rules.Question{solo, encore}, rt.Details(nil, nil), true))
				if rt.Ask(encore, nil) != no {
					rt.Run.Tell(fmt.Sprint("solo: ", rt.Ask(solo, nil)))
				}
			}, solo, encore)
		}, Script: `
			sing
			? menu solo
			> solo was picked, but did nothing: only an encore has one
			sing
			? menu solo,encore
			> solo: true
			- did nothing`},
		test{Name: "a character's player consents", Rules: func(rt *runtime) {
			rt.Command("borrow", func() {
				agreed, err := rt.Run.Questions.Consent(rt.Run.Model.World.Exactly("Bo"), "Lend it?")
				rt.Must(err)
				rt.Run.Tell("agreed: " + state.Bool(agreed).String())
			}).Players = true
		}, Script: `
			as ada borrow
			? consent no
			> consent for Bo
			> agreed: false
			borrow
			> agreed: true`},
		test{Name: "a suggestion can change nothing", Rules: func(rt *runtime) {
			rt.Echo("ask", question("n", "int", rules.Question{Suggest: func(rules.Details) state.Value {
				rt.Must(rt.Run.Commands.RunLine("set ada.hp 1", "", false))
				return state.Int(1)
			}}))
		}, Script: `
			ask
			! nothing may change`},
	)
}

func TestAPersonIsSuggestedNotToConfirm(t *testing.T) {
	sure := question("sure", "bool", rules.Question{Confirm: true, Suggestion: state.Bool(true)})
	table := enginetest.Start(t, enginetest.Game{Rules: asking(sure)})
	table.Input.Confirm = true
	table.Play(`
		ask
		> sure is yes
		ask
		? sure
		! called off
		ask
		? sure yes
		> sure is yes`)
}

func TestConfirmAsksOnlyWhereTheHostWants(t *testing.T) {
	table := enginetest.Start(t, enginetest.Game{Rules: func(rt *runtime) {
		rt.Command("leap", func() {
			rt.Must(rt.Run.Questions.Confirm("Leap anyway?"))
			rt.Run.Tell("Over the wall")
		})
	}})
	table.Input.Confirm = true
	table.Play(`
		leap
		> Over the wall
		leap
		? confirm no
		! called off
		leap
		? confirm
		> Over the wall`)
}

func TestAStepReplaysFromItsLines(t *testing.T) {
	table := enginetest.Start(t, enginetest.Game{})
	table.Play("dice d6=6\nstrike -- Have at you!\n? who ada\n? grip low\n? prize fame")
	lines := table.Last.Replay()
	if want := []string{"dice d6=6", "strike who=Ada grip=low prize=fame -- Have at you!"}; !slices.Equal(lines, want) {
		t.Fatalf("got %q, want %q", lines, want)
	}
	twin := enginetest.Start(t, enginetest.Game{})
	twin.Play(lines[0] + "\n" + lines[1])
	if got, want := enginetest.Snapshot(twin.World()), enginetest.Snapshot(table.World()); got != want {
		t.Errorf("the lines gave\n%s\nand the prompts\n%s", got, want)
	}
}

func TestABadAnswerSaysWhetherItAlwaysIs(t *testing.T) {
	table := enginetest.Start(t, enginetest.Game{})
	for text, want := range map[string]rules.BadAnswer{
		"strike ada rat grip=odd": {ID: "grip", Always: true},
		"strike ada wolf":         {ID: "target"},
	} {
		_, err := table.Run(t.Context(), engine.Input{Line: text})
		if bad, ok := errors.AsType[*rules.BadAnswer](err); !ok || bad.ID != want.ID || bad.Always != want.Always {
			t.Errorf("%s: got %#v (%v), want %#v", text, bad, err, want)
		}
	}
}

func TestATraitOffersAnAnswer(t *testing.T) {
	enginetest.Run(t, test{Name: "while its owner is in play", Rules: func(rt *runtime) {
		herald := rt.Declare("herald", rules.Trait{}, "hit", rules.Hooks{})
		rt.Run.Book.AddOffer(herald, &rules.Offer{
			Question: "prize", Word: "song", Label: "a ballad",
			Suggest: func(self rules.Slot, d rules.Details) bool { return d.Mentions(self.Owner) },
			Run:     func(self rules.Slot, _ rules.Details) { rt.Run.Tell(self.Owner.Name() + " sings") },
		})
	}, Script: `
		set rat.traits.armor true
		dice d6=6
		strike bo rat prize=song
		! nothing in play allows song now
		set ada.traits.herald true
		dice d6=6
		strike bo rat
		? prize song
		> (gold, fame, song herald: a ballad) [gold]
		> Ada sings (herald)
		set bo.traits.herald true
		dice d6=6
		strike bo rat
		> Bo sings
		dice d6=6
		strike bo rat whose=ada
		> Ada sings
		away ada
		dice d6=6
		strike bo rat whose=ada
		! whose`})
}
