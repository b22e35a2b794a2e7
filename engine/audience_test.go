package engine_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/internal/enginetest"
)

func TestSecretsStayWithTheGM(t *testing.T) {
	const secret = "mole"
	for _, line := range []string{
		"note the mole",
		"set scene.story.traitor mole",
		"set scene.story.mole += 1",
		"set ada.secret mole",
		"add wolf secret=mole",
		"lua mole()",
		"trigger skip mole",
	} {
		table := enginetest.Start(t, enginetest.Game{Yard: content.Scene{When: []*content.Trigger{{Name: secret}}}})
		table.Play(line + "\n> " + secret)
		step := table.Last
		if step.LineAudience() != engine.GMOnly || !step.MayHoldSecret() {
			t.Errorf("%s: the line may be shown", line)
		}
		for _, name := range []string{"ada", "newcomer", "table"} {
			if told := enginetest.Text(table.Seat(name).Reports(step.Reports)); strings.Contains(told, secret) {
				t.Errorf("%s: %s is told %q", line, name, told)
			}
			for _, look := range []string{"get scene.story", "get ada.secret", "get ada.secrt", "expect scene.story.traitor x", "get scene.triggers", "trigger list"} {
				table.Play(fmt.Sprintf("as %s %s\n! \n- %s", name, look, secret))
			}
		}
	}
}

func TestAPlayerReadsOnlyRefusals(t *testing.T) {
	refusal := engine.Refuse("too far")
	for err, readable := range map[error]bool{
		refusal:                            true,
		fmt.Errorf("bot: %w", refusal):     true,
		engine.ErrCalledOff:                true,
		errors.New("a fault in the rules"): false,
		&engine.Refusal{Err: &content.Problem{Msg: "a trigger's line"}}: false,
	} {
		want := engine.ErrWithheld
		if readable {
			want = err
		}
		if player, gm := engine.Player().Reason(err), (engine.Seat{}).Reason(err); player != want || gm != err {
			t.Errorf("for %q, a player reads %q and the GM %q", err, player, gm)
		}
	}
}

func TestSpeaksFor(t *testing.T) {
	gm, one, both := engine.Seat{}, engine.Player(3), engine.Player(3, 4)
	for _, test := range []struct {
		seat, other engine.Seat
		want        bool
	}{
		{gm, one, true},
		{both, one, true},
		{one, gm, false},
		{one, engine.Player(4), false},
		{engine.Player(), one, false},
		{engine.Onlooker(), engine.Onlooker(), false},
	} {
		if got := test.seat.SpeaksFor(test.other); got != test.want {
			t.Errorf("%v speaks for %v: got %v", test.seat, test.other, got)
		}
	}
}
