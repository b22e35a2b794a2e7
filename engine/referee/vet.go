package referee

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"peril/engine"
	"peril/engine/dice"
	"peril/engine/line"
	"peril/engine/model"
	"peril/engine/rules"
	"peril/engine/state"
)

// An answer on a line is used or refused. But whether its question comes up may
// depend on the dice, and only the rules know. So the referee rehearses the line on
// a copy of the game, with other dice, and refuses an answer that no rehearsal uses.
// The rehearsals' seeds are fixed, so the verdict owes nothing to the real roll.
const rehearsals = 300

// A doubt is an answer on a line that has yet to be used.
type doubt struct {
	id      string
	who     state.ID // 0 for anyone
	problem error    // why a question could not take it, if one tried
}

func doubtOf(given *rules.Given) doubt {
	d := doubt{id: given.ID, problem: given.Problem}
	if given.Who != nil {
		d.who = given.Who.ID
	}
	return d
}

func (d doubt) is(given *rules.Given) bool {
	other := doubtOf(given)
	return d.id == other.id && d.who == other.who
}

func (d doubt) refusal() error {
	if errors.As(d.problem, new(*engine.Refusal)) {
		return d.problem
	}
	why := cmp.Or(d.problem, errors.New("this command never asks that, given who takes part and what is on their sheets; leave it out"))
	return &engine.Refusal{Err: &rules.BadAnswer{ID: d.id, Err: why}}
}

// vetLine refuses a player's answer that could never be used, before they can see
// any dice.
func (ref *Referee) vetLine(ctx context.Context, in engine.Input, tally *engine.Tally) error {
	if in.Seat.IsGM() || tally != nil || in.AskAgain != nil || !ref.mayHoldAnswers(in) {
		return nil
	}
	return ref.rehearse(ctx, ref.session.Model.World.Clone(), in, nil, nil)
}

// mayHoldAnswers reports whether a line says more than who is to act.
func (ref *Referee) mayHoldAnswers(in engine.Input) bool {
	args := in.Parsed.Args
	if len(args) != 1 {
		return len(args) > 1
	}
	parts := line.Split(args[0], '=')
	e, err := ref.session.Model.World.Named(line.Unquote(parts[len(parts)-1]))
	return err != nil || !in.Seat.Plays(e.ID)
}

// vetUnused refuses an answer that a command has left unused, if no dice could have
// used it. The command has made some changes, starting from a generator.
func (ref *Referee) vetUnused(r *rules.Run, changes []state.Change, random dice.Generator) error {
	var doubts []doubt
	for _, given := range r.Questions.Unused() {
		doubts = append(doubts, doubtOf(given))
	}
	switch {
	case doubts == nil || r.Tally != nil && r.Dice.Lucky:
		return nil
	case !r.Dice.Lucky:
		return doubts[0].refusal()
	case r.Call().Command.NewScene:
		return nil
	}
	before := r.Model.World.Clone()
	before.Revert(changes)
	before.Random = random
	return r.Forgive(ref.rehearse(r.Context, before, r.Input, doubts, r.Call().Answered()))
}

// rehearse plays a line from a world until each doubt has been used. With no doubts,
// it doubts whatever the first rehearsal to finish leaves unused. The first
// rehearsals give the answers that the real command got.
func (ref *Referee) rehearse(ctx context.Context, w *state.World, in engine.Input, doubts []doubt, answered state.Map) error {
	s := ref.session
	twin := New(model.New(w, s.Model.Source), s.Program, s.Options, s.Reserved)
	defer twin.Close()
	start, tally := w.Mark(), &engine.Tally{Traits: map[string]int{}, Triggers: map[string]int{}}
	finished, known := 0, doubts != nil
	for i := 0; i < rehearsals && ctx.Err() == nil && (!known || len(doubts) > 0); i++ {
		w.Rewind(start)
		w.Random = dice.NewGenerator(uint64(i))
		r := twin.session.Begin(ctx, engine.Input{Parsed: in.Parsed, Seat: in.Seat, NoCode: in.NoCode}, tally)
		player := understudy{luck: dice.NewGenerator(^uint64(i)), answered: answered, improvises: in.Asker != nil && i%2 == 1}
		r.Dice.Rig, r.Questions.Deputy = player.rig, player.answer
		looked, err := perform(r)
		if !known && (looked || err != nil && !r.Dice.Lucky) {
			return nil // the real command will say what is wrong
		}
		if err == nil {
			finished++
		}
		if err == nil && !known {
			for _, given := range r.Questions.Top().Given() {
				if given.Problem != nil || slices.Contains(r.Questions.Unused(), given) {
					doubts = append(doubts, doubtOf(given))
				}
			}
			known = true
		}
		for _, given := range r.Questions.Top().Given() {
			if at := slices.IndexFunc(doubts, func(d doubt) bool { return d.is(given) }); at >= 0 && given.Used > 0 && given.Problem == nil {
				doubts = slices.Delete(doubts, at, at+1)
			} else if at >= 0 {
				doubts[at].problem = cmp.Or(doubts[at].problem, given.Problem)
			}
		}
		if err == nil && !r.Dice.Lucky {
			break
		}
	}
	if len(doubts) == 0 || finished == 0 && doubts[0].problem == nil {
		return nil
	}
	return cmp.Or(ctx.Err(), doubts[0].refusal())
}

// An understudy stands in for the people and the dice in a rehearsal.
type understudy struct {
	luck       dice.Generator
	answered   state.Map // in the real command
	improvises bool      // it may answer as a person might, and not as suggested
}

// rig makes each roll a poor one, a fine one, a mix of those or an honest one, so
// that rare results come up often.
func (u *understudy) rig(rolled []dice.Rolled) error {
	style := u.luck.Uint64N(4)
	for i := range rolled {
		low, high := rolled[i].Die.Range()
		switch extreme := u.luck.Uint64N(4) > 0; {
		case !extreme || style == 0:
		case style == 1 || style == 3 && u.luck.Uint64N(2) == 0:
			rolled[i].Face = low
		default:
			rolled[i].Face = high
		}
	}
	return nil
}

func (u *understudy) answer(a *rules.Asking) (state.Value, error) {
	if v := u.answered.Get(a.Short); v != nil && (!u.improvises || !a.AfterDice()) {
		if _, err := a.Accept(v); err == nil {
			return v, nil
		}
	}
	if _, suggested, _ := a.Suggested(); suggested && (!u.improvises || a.Confirm || u.luck.Uint64N(2) == 0) {
		return nil, nil
	}
	if options := a.Legal(); len(options) > 0 {
		return options[u.luck.Uint64N(uint64(len(options)))].Value, nil
	}
	return nil, nil
}
