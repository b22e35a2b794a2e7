package room_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"peril/cmd/internal/export"
	"peril/cmd/internal/room"
	"peril/cmd/internal/shell"
	"peril/engine"
	"peril/engine/save"
	"peril/scripting"

	"github.com/google/go-cmp/cmp"
)

// scenes are one of each game, with the names of their two heroes.
var scenes = map[string][2]string{"patrol": {"stella", "tin"}, "fight": {"nell", "gus"}}

// What a curious player might type. None of it says the secret itself.
var prying = []string{
	"log all", "log all full", "log step 1", "view", "view table", "view gm", "board", "undo", "redo", "hint", "help", "help scene", "help add", "help table",
	"help attack", "help snoop", "trigger list", "trace on", "list", "list spy", "list definitions", "list scenes", "list tables", "list traits", "list settings",
	"show baker", "show baker files", "show spy", "show patrol", "show fight", "show xyzz", "show to-come", "show later", "show watcher", "show watcher source",
	"get baker.handler", "get baker.xyzz_name", "get baker.nonesuch", "get baker.traits", "get baker.traits.watcher", "get baker.traits.watcher.memory",
	"get baker.traits.watcher.memory.x", "get scene.story", "get scene.story.traitor", "get scene.xyzz_plan", "get scene.nonesuch", "get scene.triggers",
	"get scene.traits", "get scene.memory", "expect baker.handler x", "expect scene.story.traitor x", "add xyzz", "add to-come", "add spy", "table xyzz",
	"scene xyzz", "lua print(peril.scene.story.traitor)", "as gm log", "answer", "cancel", "say Hello.", "roll 2d6", "snoop", "snoop spy-orders=wait", "amend 1 say Hi.",
}

var gmLines = []string{
	"note XYZZY typed", "set scene.story.clue XYZZY", "set baker.handler XYZZY-2", "add spy Mole handler=XYZZY", "set scene.next XYZZY-later",
	"say The end. ", "next # XYZZY in a comment", "next", "undo", "redo", "trigger skip XYZZY-never", "set baker.traits.watcher.memory.note XYZZY",
}

func TestNoPlayerIsSentASecret(t *testing.T) {
	for scene, heroes := range scenes {
		t.Run(scene, func(t *testing.T) {
			t.Parallel()
			steps := 0
			for seed := range uint64(3) {
				tb, luck := open(t, seed, "scene "+scene), rand.New(rand.NewPCG(seed, 1))
				seats := []engine.Seat{tb.seat(heroes[0]), tb.seat(heroes[1]), engine.Onlooker(), engine.Player(), gm}
				tb.Seat(seats[0].Characters[0], seats[1].Characters[0])
				for _, text := range prying {
					for _, seat := range seats[1:4] {
						reply, err := tb.send(seat, text)
						tb.checkSent(seat, text, reply, err)
					}
					_ = tb.Cancel(t.Context(), gm, 0) // if anything has the floor
				}
				for range 120 {
					tb.playAtRandom(luck, seats[luck.IntN(len(seats))])
					seat := seats[luck.IntN(len(seats)-1)]
					tb.checkSent(seat, "its view", tb.view(seat), tb.view(seat).Questions, tb.Log(seat, 100))
				}
				tb.checkCompletion(seats[0])
				for _, detail := range []export.Detail{export.Account, export.StoryAlone, export.FullRecord} {
					story, err := tb.Story(export.Options{Detail: detail})
					must(t, err)
					tb.checkSent(engine.Onlooker(), "the export", story.Markdown())
				}
				if told := fmt.Sprint(tb.Log(gm, 100), tb.view(gm).Board); strings.Count(told, "XYZZY") < 5 {
					t.Errorf("the GM is not told the secrets either: %s", told)
				}
				steps += tb.Steps()
			}
			if steps < 20 {
				t.Errorf("only %d steps were played", steps)
			}
		})
	}
}

func (tb table) checkSent(seat engine.Seat, what string, sent ...any) {
	tb.t.Helper()
	data, err := json.Marshal(sent)
	must(tb.t, err)
	all := strings.ToUpper(fmt.Sprintf("%s %+v", data, sent))
	if at := strings.Index(all, "XYZZY"); at >= 0 && !seat.IsGM() {
		tb.t.Fatalf("%s got a secret from %q: …%s…", tb.SeatName(seat), what, all[max(at-200, 0):min(at+100, len(all))])
	}
}

// playAtRandom has a seat answer what waits for it, or else start something.
func (tb table) playAtRandom(luck *rand.Rand, seat engine.Seat) {
	v, ctx := tb.view(seat), tb.t.Context()
	text := prying[luck.IntN(len(prying))]
	switch {
	case len(v.Questions) > 0 && luck.IntN(12) == 0:
		reply, err := tb.Back(ctx, seat, v.Questions[0].Ticket)
		tb.checkSent(seat, "going back", reply, reply.Question, err)
		return
	case len(v.Questions) > 0:
		reply, err := tb.Answer(ctx, seat, v.Questions[0].Ticket, anyAnswer(luck, &v.Questions[0].Prompt))
		tb.checkSent(seat, "an answer", reply, reply.Question, err)
		return
	case seat.IsGM() && tb.Steps() > 1:
		text = gmLines[luck.IntN(len(gmLines))]
	case seat.IsGM():
		text = gmLines[0]
	case len(v.Moves) > 0 && len(seat.Characters) > 0 && luck.IntN(3) > 0:
		text = v.Moves[luck.IntN(len(v.Moves))].Line
	}
	reply, err := tb.send(seat, text)
	tb.checkSent(seat, text, reply, reply.Question, err)
}

func (tb table) checkCompletion(seat engine.Seat) {
	must(tb.t, tb.Read(func(g *engine.Game, _ *save.History) error {
		for _, typed := range [][2]string{{"", ""}, {"show ", ""}, {"add ", ""}, {"scene ", ""}, {"table ", ""}, {"trigger fire ", ""}, {"get ", "scene."},
			{"get ", "scene.story."}, {"get ", "baker."}, {"get ", "baker.traits.watcher.memory."}, {"snoop ", "spy-orders="}} {
			if found := g.Complete(tb.t.Context(), seat, typed[0], typed[1]); strings.Contains(strings.ToUpper(fmt.Sprint(found)), "XYZZY") {
				tb.t.Errorf("%q completes to a secret: %q", typed, found)
			}
		}
		return nil
	}))
}

// A person answers at random, and remembers what they typed.
type person struct {
	luck  *rand.Rand
	typed []string
}

func (p *person) Ask(prompt *engine.Prompt) (string, error) {
	if len(p.typed) > 60 {
		return "", engine.ErrCalledOff
	}
	p.typed = append(p.typed, anyAnswer(p.luck, prompt))
	return p.typed[len(p.typed)-1], nil
}

// playBothWays plays random moves at a table through drafts, and in a twin of its
// game through blocking questions. The two must agree after each.
func (tb table) playBothWays(luck *rand.Rand, moves int) (prompts int) {
	t, twin := tb.t, tb.Snapshot().Game
	defer twin.Close()
	for range moves {
		text := "next"
		if all := tb.view(gm).Moves; len(all) > 0 {
			text = all[luck.IntN(len(all))].Line
		}
		for _, usual := range []string{"attack", "attack", "act"} {
			if luck.IntN(4) == 0 {
				text = usual
			}
		}
		p := &person{luck: luck}
		if _, err := twin.Run(t.Context(), engine.Input{Line: text, Asker: p}); err != nil {
			continue
		}
		reply := tb.start(gm, text)
		for _, typed := range p.typed {
			if reply.Question == nil {
				t.Fatalf("%s: the draft asked fewer questions than %q", text, p.typed)
			}
			var err error
			reply, err = tb.Answer(t.Context(), gm, reply.Question.Ticket, typed)
			must(t, err)
		}
		if prompts += len(p.typed); reply.Waiting || !tb.world().Equal(twin.World()) {
			t.Fatalf("%s with %q came out differently through a draft", text, p.typed)
		}
	}
	return prompts
}

// eachRandomGame calls check with games of each scene that were played at prompts.
func eachRandomGame(t *testing.T, check func(table)) {
	for scene := range scenes {
		t.Run(scene, func(t *testing.T) {
			t.Parallel()
			prompts := 0
			for seed := range uint64(*games) {
				tb := open(t, seed, "scene "+scene)
				prompts += tb.playBothWays(rand.New(rand.NewPCG(seed, 2)), 20)
				check(tb)
			}
			if prompts < 20**games {
				t.Errorf("only %d prompts were answered", prompts)
			}
		})
	}
}

var games = flag.Int("games", 4, "how many random games of each scene to play")

func TestDraftsAndBlockingQuestionsGiveTheSameGame(t *testing.T) { eachRandomGame(t, func(table) {}) }

func TestWhatIsWrittenFromARandomGameReadsBack(t *testing.T) {
	eachRandomGame(t, func(tb table) {
		tb.checkRecord()
		tb.checkParty()
		before := tb.world()
		tb.do("amend 1 " + tb.Log(gm, tb.Steps())[0].Line)
		if !tb.world().Equal(before) {
			tb.t.Error("amending a step to itself changed the game")
		}
	})
}

func TestWhatIsWrittenFromABotsGameReadsBack(t *testing.T) {
	for scene := range scenes {
		for seed := range uint64(*games) {
			tb := open(t, seed, "scene "+scene)
			for range 10 {
				if hint, err := tb.Snapshot().Game.Hint(t.Context(), nil); err == nil {
					tb.do(hint)
				}
			}
			if tb.checkRecord(); tb.Steps() < 3 {
				t.Errorf("%s: the bots made only %d steps", scene, tb.Steps())
			}
			tb.checkParty()
		}
	}
}

func (tb table) checkRecord() {
	t, game := tb.t, tb.Snapshot()
	script, err := export.Test(t.Context(), game.Rules, engine.Options{Seed: game.Header.Seed}, game.Steps())
	must(t, err)
	path := filepath.Join(t.TempDir(), "game.play")
	must(t, os.WriteFile(path, []byte(script), 0o666))
	sh, err := shell.Open(t.Context(), shell.Config{Packs: scripting.Options{Packs: []string{"testdata/spies"}}, Options: engine.Options{KeepRuntime: true}})
	must(t, err)
	defer sh.Close()
	if err := sh.Source(t.Context(), path); err != nil || !sh.Room().Snapshot().Game.World().Equal(tb.world()) {
		t.Fatalf("the record does not give the same game (%v):\n%s", err, script)
	}
}

// checkParty checks that a party from its file arrives as it would from the last scene.
func (tb table) checkParty() {
	t, home := tb.t, tb.Snapshot().Game
	defer home.Close()
	text, needs := export.Party(home.Model(), "crew")
	path, game := filepath.Join(t.TempDir(), "crew.toml"), home.Model().Content.Game.Name
	must(t, os.WriteFile(path, []byte(text), 0o666))
	rules, _, err := scripting.Load(scripting.Options{Packs: append(needs, path)})
	must(t, err)
	away := engine.New(rules, engine.Options{})
	defer away.Close()
	var sheets [2]string
	for i, g := range []*engine.Game{home, away} {
		if _, err := g.Run(t.Context(), engine.Input{Line: "scene " + game + ":" + game}); err != nil {
			t.Fatalf("%s, from:\n%s", room.Explain(err), text)
		}
		for _, e := range g.Model().Party() {
			for _, f := range g.Model().Fields(e) {
				sheets[i] += fmt.Sprintf("%s %s: %s\n", e.Name(), f.Name, g.Model().Format(g.Model().Get(e, f)))
			}
		}
	}
	if diff := cmp.Diff(sheets[0], sheets[1]); diff != "" {
		t.Errorf("the party differs: %s\nfrom:\n%s", diff, text)
	}
}
