package room

import (
	"context"
	"slices"
	"strings"

	"peril/cmd/internal/balance"
	"peril/engine"
	"peril/engine/dice"
	"peril/engine/line"
)

// A Replay is the faces and the answers that a command had, to play it again with
// nobody there.
type Replay struct {
	Faces   dice.Faces // any that it does not roll this time are ignored
	Answers []engine.Answer
}

// ReplayOf returns the line of a step, and what else it takes to play it again.
func ReplayOf(step *engine.Step) (line.Line, *Replay, error) {
	replay, text := &Replay{Faces: dice.FacesOf(step.Rolled)}, step.Line
	if step.Prompts == nil { // a bot's move, or one from a save that kept none
		text = step.FullLine()
	}
	for _, a := range step.Prompts {
		if a.ID != engine.FacesQuestion && a.ID != engine.ConfirmQuestion {
			replay.Answers = append(replay.Answers, a)
		}
	}
	l, err := line.Parse(text)
	return l, replay, err
}

// drive has an input take its faces and answers from the replay.
func (p *Replay) drive(in *engine.Input) {
	in.Replay, in.Auto, in.RealDice, in.Confirm = p.Faces, nil, nil, false
	if p.Answers != nil {
		in.Asker = &replayer{left: slices.Clone(p.Answers)}
		in.Menus = in.Menus || slices.ContainsFunc(p.Answers, func(a engine.Answer) bool { return a.ID == engine.ExtraMenu })
	}
}

// A replayer gives each prompt the first answer left that is for it, or else takes
// its suggestion.
type replayer struct {
	left []engine.Answer
	last *engine.Prompt
}

// Ask implements [engine.Asker].
func (p *replayer) Ask(prompt *engine.Prompt) (string, error) {
	if prompt == p.last {
		return "", engine.Refuse("%s: %s", prompt.ID, prompt.Problem)
	}
	p.last = prompt
	i := slices.IndexFunc(p.left, prompt.Takes)
	if i < 0 {
		return "", nil
	}
	value := p.left[i].Value
	p.left = slices.Delete(p.left, i, i+1)
	if prompt.ID == engine.MenuQuestion {
		return stillOffered(prompt, value), nil
	}
	return value, nil
}

// stillOffered returns those picks that a menu has. An amended line may answer the others.
func stillOffered(menu *engine.Prompt, picks string) string {
	return strings.Join(slices.DeleteFunc(line.Split(picks, ','), func(pick string) bool {
		return !slices.ContainsFunc(menu.Options, func(o engine.Choice) bool { return o.Answer == strings.TrimSpace(pick) })
	}), ",")
}

// Odds samples what would come of the command whose question has a ticket, with its
// answers so far and then the suggestions. The game goes on meanwhile.
func (r *Room) Odds(ctx context.Context, seat engine.Seat, ticket int) ([]engine.Report, error) {
	unlock := r.lock()
	d, err := r.drafts.find(ticket)
	if err == nil && !seat.SpeaksFor(d.Seat) {
		err = engine.Refuse("that is not your command")
	}
	if err != nil {
		unlock()
		return nil, err
	}
	g, l, replay := r.game.Clone(r.game.Options()), d.Line, &Replay{}
	for _, a := range d.answers {
		replay.Answers = append(replay.Answers, a.Answer)
	}
	unlock()
	sample, err := balance.Try(ctx, g, seat, balance.DefaultSeed, func() engine.Input {
		in := engine.Input{Parsed: &l, Seat: d.Seat, NoCode: d.NoCode}
		replay.drive(&in)
		return in
	})
	if err != nil {
		return nil, seat.Reason(err)
	}
	return sample.Reports(), nil
}
