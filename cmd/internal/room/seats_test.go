package room_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"peril/cmd/internal/room"
	"peril/engine"
)

// patrol returns a table with two players, each at a seat of their own.
func patrol(t *testing.T) (tb table, stella, tin engine.Seat) {
	tb = open(t, 1, "scene danger-patrol", "add stella-comet", "add tin-hercules", "add threat Guard", "add threat Robot", "add forest-fire")
	stella, tin = tb.seat("stella"), tb.seat("tin")
	tb.Seat(stella.Characters[0], tin.Characters[0])
	return tb, stella, tin
}

// takeFloor has Stella roll, and leaves the GM a question about what came up.
func takeFloor(tb table, stella engine.Seat) {
	tb.start(stella, "dice d10=10,5,10,5 d6=3,3,1")
	tb.start(stella, "attack stella fire daring action danger=3 with=water")
}

func TestPlayersAreDeniedByDefault(t *testing.T) {
	tb, stella, _ := patrol(t)
	for text, why := range map[string]string{
		"next": "the GM's to give", "set scene.meter 0": "the GM's to give", "add threat": "for the GM", "add hero Max": "for the GM",
		"lua print(1)": "the GM's to give", "source x.play": "the GM's to give", "redo": "the GM's to give", "as tin board": "the GM's to give",
		"attack tin guard power battle":                            "not yours to play",
		"attack stella fire daring action opportunity=spread-step": "for the GM to decide",
		"attack stella guard daring action tin.danger=1":           "for Tin Hercules to decide",
		"attack stella guard daring action effect=mental":          "effect",
	} {
		_, err := tb.send(stella, text)
		wantError(t, err, why)
	}
	for _, text := range []string{"say Hello.", "roll d6", "attack stella guard", "dice d6=6"} {
		_, err := tb.send(engine.Onlooker(), text)
		wantError(t, err, "onlookers can only look")
	}
	if tb.Steps() != 6 {
		t.Errorf("got %d steps", tb.Steps())
	}
}

func TestNoRemoteLineReachesAFileOrRunsLua(t *testing.T) {
	tb, _, _ := patrol(t)
	for _, text := range []string{"source x", "save x", "record x", "party x", "reload", "sim replay=1 out=x", "lua print(1)", "! lua print(1)", "quit", "amend 6 lua print(1)", "odds lua print(1)"} {
		_, err := tb.send(gm, text)
		wantError(t, err, "only at the GM's own terminal")
	}
}

func TestANewcomerMakesACharacter(t *testing.T) {
	tb, _, _ := patrol(t)
	newcomer := engine.Player()
	_, err := tb.send(newcomer, "add hero Max bonus_dice=9")
	wantError(t, err, "takes no")
	reply := tb.start(newcomer, tb.view(newcomer).Moves[1].Line)
	if e := tb.world().Entity(reply.Made); reply.Step == 0 || e.Kind() != "danger-patrol:hero" {
		t.Errorf("got %+v", reply)
	}
}

func TestDraftsAreFreeAndThereIsOneFloor(t *testing.T) {
	tb, stella, tin := patrol(t)
	tb.start(tin, "attack tin")
	composing := tb.question(tin)
	takeFloor(tb, stella)
	if floor := tb.view(tin).Floor; floor == nil || floor.Author != "Stella Comet" || floor.WaitingFor != "the GM" || len(tb.view(stella).Questions) != 0 {
		t.Fatalf("got the floor %+v", floor)
	}
	_, err := tb.send(gm, "set scene.meter 3")
	wantError(t, err, "waiting for the GM")
	_, err = tb.send(gm, "undo")
	wantError(t, err, "waiting for the GM")
	tb.start(tin, "say Hurry up.") // it changes nothing that the floor depends on

	if tb.question(tin).Ticket != composing.Ticket {
		t.Error("a step took the ticket from a question that still stands")
	}
	for _, a := range [][2]string{{"target", "guard"}, {"style-ability", "power"}, {"role-ability", "battle"}, {"danger", "1"}, {"menu", ""}} {
		tb.answer(tin, a[0], a[1])
	}
	if steps := tb.Steps(); !tb.view(tin).Queued || steps != 7 {
		t.Fatalf("Tin's move did not wait; there are %d steps", steps)
	}
	tb.start(gm, "auto gm")
	if log := tb.Log(gm, 2); tb.Steps() != 9 || !log[0].Seat.Equal(stella) || !log[1].Seat.Equal(tin) {
		t.Errorf("got %+v", log)
	}
}

func TestADraftIsCheckedAgainWhenTheGameChanges(t *testing.T) {
	tb, stella, _ := patrol(t)
	var dropped error
	defer tb.Listen(func(e room.Event) { dropped = e.Err })()
	tb.start(stella, "attack stella")
	tb.answer(stella, "target", "guard")
	tb.do("remove guard")
	if q := tb.question(stella); q.ID != "target" || q.Problem == "" {
		t.Errorf("got %+v", q)
	}
	tb.do("set stella.status out")
	if wantError(t, dropped, "is out"); len(tb.view(stella).Questions) != 0 {
		t.Error("the draft is still there")
	}
}

func TestALateOrRepeatedAnswerLandsNowhere(t *testing.T) {
	tb, stella, tin := patrol(t)
	ticket := tb.start(stella, "attack stella").Question.Ticket
	_, err := tb.Answer(t.Context(), tin, ticket, "guard")
	wantError(t, err, "is for Stella Comet")
	tb.answer(stella, "target", "guard")
	if _, err := tb.Answer(t.Context(), stella, ticket, "robot"); !errors.Is(err, room.ErrStale) {
		t.Errorf("got %v", err)
	}
	before := tb.view(gm).Revision
	if tb.do("undo"); tb.view(gm).Revision <= before {
		t.Error("the revision did not rise through an undo")
	}
}

func TestAPlayerCannotBackOutOfARoll(t *testing.T) {
	// Five dice leave two to spare, unless some show a 1, as they do from this seed.
	const greedy = "attack nell guard 5d4 extra-total=2"
	tb := open(t, 3, "scene heroic", "add nell-downpour pp=5", "add villain Guard reacts_with=2d8")
	nell := tb.seat("nell")
	tb.start(gm, "auto gm")
	q := tb.start(nell, greedy).Question
	if q == nil || q.ID != "extra-total" || q.Problem == "" || q.CanBack || q.CanCancel {
		t.Fatalf("got %+v", q)
	}
	wantError(t, tb.Cancel(t.Context(), nell, q.Ticket), "only the GM")
	if reply := tb.start(nell, "attack nell guard 3d12"); !reply.Queued && !reply.Waiting {
		t.Errorf("a second line did not wait for the first: %+v", reply)
	}
	must(t, tb.Cancel(t.Context(), gm, q.Ticket))

	// With nobody to ask, the dice stand too.
	tb = open(t, 3, "scene heroic", "add nell-downpour pp=5", "add villain Guard reacts_with=2d8")
	reply, err := tb.Submit(t.Context(), room.Request{Seat: nell, Line: parse(greedy)})
	if must(t, err); reply.Step == 0 || !strings.Contains(fmt.Sprint(reply.Reports), "The dice stand") {
		t.Errorf("got %+v", reply)
	}
	_, err = tb.send(nell, "undo")
	wantError(t, err, "rolled dice")
}

func TestALookDoesNotShowTheNextRoll(t *testing.T) {
	tb, stella, _ := patrol(t)
	look, err := tb.Look(t.Context(), stella, "roll 20d20+1")
	must(t, err)
	if real := tb.start(stella, "roll 20d20+1").Reports; real[0].Text == look[0].Text {
		t.Errorf("both were %s", real[0].Text)
	}
}

func TestFacesBelongToASeat(t *testing.T) {
	tb, stella, tin := patrol(t)
	tb.start(tin, "dice d1000=777")
	tb.start(gm, "dice d1000=888")
	for seat, want := range map[*engine.Seat]bool{&stella: false, &tin: true} {
		if got := tb.start(*seat, "roll d1000").Reports[0].Dice[0].Face; got == 888 || got == 777 != want {
			t.Errorf("%s rolled %d", tb.SeatName(*seat), got)
		}
	}
}

func TestAPlayerUndoesOnlyTheirOwnLastStep(t *testing.T) {
	tb, stella, tin := patrol(t)
	tb.start(stella, "say Oops.")
	_, err := tb.send(tin, "undo")
	wantError(t, err, "only your own")
	if tb.start(stella, "undo"); tb.Steps() != 6 || tb.view(stella).CanUndo {
		t.Errorf("got %d steps", tb.Steps())
	}
}

func TestAHelperIsAskedForTheirDie(t *testing.T) {
	for answer, left := range map[string]string{"yes": "3", "no": "4"} {
		tb, stella, tin := patrol(t)
		tb.start(gm, "auto gm")
		tb.start(stella, "attack stella guard daring action danger=1 helpers=tin")
		tb.answer(tin, "consent", answer)
		tb.do("expect stella.acted yes", "expect tin.bonus_dice "+left)
	}
}

func TestAMoveStopsForItsOddsAndItsFiction(t *testing.T) {
	tb, stella, _ := patrol(t)
	tb.start(gm, "auto gm")
	reply, err := tb.Submit(t.Context(), room.Request{Seat: stella, Line: parse("attack stella guard daring action danger=1"), Ask: true, Review: room.AlwaysReview})
	must(t, err)
	reply = tb.answer(stella, engine.MenuQuestion, "")
	if !reply.Question.Review || !reply.Question.CanCancel {
		t.Fatalf("got %+v", reply.Question)
	}
	odds, err := tb.Odds(t.Context(), stella, reply.Question.Ticket)
	if must(t, err); !strings.Contains(fmt.Sprint(odds), "Hits (average") {
		t.Errorf("got %v", odds)
	}
	if told := tb.answer(stella, engine.FictionQuestion, `with a "yell # of joy`).Reports[0]; told.Kind != engine.FictionReport || told.Text != `with a "yell # of joy` {
		t.Errorf("got %+v", told)
	}
}

func TestAViewListsTheMovesThatCanBeMadeNow(t *testing.T) {
	tb, stella, tin := patrol(t)
	canAttack := func(seat engine.Seat) bool {
		return slices.ContainsFunc(tb.view(seat).Moves, func(m engine.Move) bool { return m.Command == "attack" && seat.Plays(m.Actor) })
	}
	tb.do("attack stella guard daring action")
	if v := tb.view(tin); canAttack(stella) || !canAttack(tin) || !slices.Equal(v.Awaited, tin.Characters) || len(tb.view(engine.Onlooker()).Moves) != 0 {
		t.Errorf("got %+v, awaiting %v", v.Moves, v.Awaited)
	}
}

func TestAmendingKeepsWhatAPagePickedFromItsMenu(t *testing.T) {
	tb, stella, _ := patrol(t)
	tb.start(gm, "auto gm")
	tb.do("say Early.")
	_, err := tb.Submit(t.Context(), room.Request{Seat: stella, Line: parse("attack stella guard daring action danger=1"), Ask: true, Review: room.AlwaysReview})
	must(t, err)
	tb.answer(stella, engine.MenuQuestion, "bonus")
	tb.answer(stella, "bonus", "2")
	tb.answer(stella, engine.FictionQuestion, "")
	for text, left := range map[string]string{
		fmt.Sprint("amend ", tb.Steps()-1, " say Later."):                                       "2",
		fmt.Sprint("amend ", tb.Steps(), " attack stella guard daring action danger=1 bonus=1"): "3",
	} {
		tb.start(gm, text)
		tb.do("expect stella.bonus_dice "+left, "undo")
	}
}

func TestAmending(t *testing.T) {
	tb, _, _ := patrol(t)
	tb.do("dice d10=9,9,9,9 d6=6,6", "attack stella guard daring action", "dice d10=9,9,9,9,9 d6=6,6", "say Later.", "dice auto", "attack tin fire power battle with=water", "rename robot Rusty")
	before, faces := tb.world(), tb.Snapshot().Steps()[8].Rolled
	_, err := tb.send(gm, "amend 5 add threat Drone")
	if wantError(t, err, "step 10 (rename robot Rusty)"); !tb.world().Equal(before) {
		t.Error("a refused amendment changed the game")
	}
	told := fmt.Sprint(tb.start(gm, "amend 7 attack stella robot daring action").Reports)
	if tb.do("expect guard.status active", "expect rusty.status defeated"); !strings.Contains(told, "Was: Guard is defeated") || !slices.Equal(tb.Snapshot().Steps()[8].Rolled, faces) {
		t.Errorf("got %s", told)
	}
	if tb.do("undo"); !tb.world().Equal(before) || tb.Steps() != 10 {
		t.Error("one undo did not take it all back")
	}
}
