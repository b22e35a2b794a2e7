package shell

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"peril/cmd/internal/room"
	"peril/engine"
	"peril/engine/dice"
	"peril/engine/line"
)

// ErrBack is an Asker's answer when the player wants the last question again.
var ErrBack = errors.New("back")

// A GroupAsker can put several questions as one prompt.
type GroupAsker interface {
	// AskGroup returns answers to the first few of some questions, at least one.
	AskGroup([]engine.Prompt) ([]string, error)
	// AskRoutine is the same for routine questions. It is given one with a Problem too.
	AskRoutine([]engine.Prompt) ([]string, error)
	// AskWithFiction returns the answer to a menu and, if it is given, the fiction.
	AskWithFiction(*engine.Prompt) (answer, fiction string, err error)
}

// play runs one of the game's own commands.
func (s *Shell) play(ctx context.Context, l line.Line) error {
	req := s.request
	req.Line, req.Replay, s.replay = l, s.replay, nil
	if s.remote == nil {
		req.Ask = s.config.Asker != nil && (len(s.scripts) == 0 || s.config.Program != nil)
	}
	if s.config.Guided {
		req.Confirm, req.Review = true, room.GuidedReview
	}
	reply, err := s.room.Submit(ctx, req)
	if s.remote != nil {
		*s.remote = reply
		s.Print(reply.Reports...)
		return err
	}
	return s.follow(ctx, reply, err, nil)
}

// follow puts a command's questions to the Asker until it ends, or until it waits
// for someone who has a seat of their own. Ahead are the answers that were given
// already, with an earlier question of their group.
func (s *Shell) follow(ctx context.Context, reply room.Reply, err error, ahead []engine.Answer) error {
	for err == nil && reply.Waiting {
		q := s.room.Pending(reply.Draft)
		if q == nil { // someone else has seen to it
			break
		}
		if q.Seated && s.seat().IsGM() && !isAnswered(q, ahead) {
			if s.Print(reply.Reports...); !s.config.Guided { // or else the line above the prompt says so
				s.advise("%s", s.waitingFor(q))
			}
			return nil
		}
		var untold []engine.Report // kept for the next prompt, to be fitted to the window with it
		if q.Reports = s.seat().Reports(reply.Reports); isAnswered(q, ahead) {
			untold = reply.Reports
		}
		reply, err = s.put(ctx, q, &ahead)
		reply.Reports = slices.Concat(untold, reply.Reports)
	}
	if s.Print(reply.Reports...); reply.Queued {
		s.advise("Your answers are kept. This will go on once the command that is waiting is over; type answer to move that along.")
	}
	return s.seat().Reason(err)
}

// put gets one question answered, and returns what the command then comes to.
func (s *Shell) put(ctx context.Context, q *room.Question, ahead *[]engine.Answer) (room.Reply, error) {
	by := s.seat()
	if !by.SpeaksFor(q.For) { // whoever types as a player is the GM too
		by = engine.Seat{}
	}
	typed, err := s.ask(ctx, q, ahead)
	switch {
	case errors.Is(err, ErrBack):
		return s.room.Back(ctx, by, q.Ticket)
	case err == nil:
		return s.room.Answer(ctx, by, q.Ticket, typed)
	case errors.Is(err, ErrCancel) && !s.seat().IsGM() && q.Rolled > 0:
		return s.room.Insist(ctx, q.Ticket, "the dice have been rolled, so only the GM can call it off now")
	}
	_ = s.room.Cancel(context.WithoutCancel(ctx), engine.Seat{}, q.Ticket) // unless it is over already
	return room.Reply{}, err
}

// ErrCancel is an Asker's answer when whoever gave the command wants it called off.
// A player may be refused that, as the GM is not for [engine.ErrCalledOff].
var ErrCancel = fmt.Errorf("%w", engine.ErrCalledOff)

// isAnswered reports whether the next of the answers given ahead is to a question. It
// is for whoever the earlier answers have chosen, though a player who has just sat down
// keeps a routine question.
func isAnswered(q *room.Question, ahead []engine.Answer) bool {
	return len(ahead) > 0 && q.Problem == "" && q.ID == ahead[0].ID && !(q.Routine && q.Seated)
}

// isOnMenu reports whether the next of the answers given ahead is to a question that
// must first be picked from a menu.
func isOnMenu(q *room.Question, ahead []engine.Answer) bool {
	return len(ahead) > 0 && ahead[0].Value != "" && q.ID == engine.MenuQuestion && q.Problem == "" &&
		slices.ContainsFunc(q.Options, func(o engine.Choice) bool { return o.Answer == ahead[0].ID })
}

func (s *Shell) ask(ctx context.Context, q *room.Question, ahead *[]engine.Answer) (string, error) {
	if isAnswered(q, *ahead) {
		next := (*ahead)[0]
		*ahead = (*ahead)[1:]
		return next.Value, nil
	}
	if isOnMenu(q, *ahead) {
		s.Print(q.Reports...)
		return (*ahead)[0].ID, nil
	}
	for _, unused := range *ahead {
		if unused.Value != "" {
			s.warn("%s=%s was not used; give it again if it is asked for.", unused.ID, unused.Value)
		}
	}
	*ahead = nil
	defer s.working.Store(s.working.Swap(false))
	grouper, canGroup := s.config.Asker.(GroupAsker)
	if !canGroup {
		return s.config.Asker.Ask(&q.Prompt)
	}
	group := s.room.Preview(ctx, q.Ticket)
	if len(group) == 2 && group[1].ID == engine.FictionQuestion {
		return s.askWithFiction(grouper, q)
	}
	askAll := grouper.AskGroup
	switch {
	case len(group) < 2 || q.Group != "" && q.Problem != "":
		return s.config.Asker.Ask(&q.Prompt)
	case q.Group == "":
		askAll = grouper.AskRoutine
	}
	group[0] = q.Prompt
	answers, err := askAll(group)
	if err != nil {
		return "", err
	}
	for i, typed := range answers[1:] {
		*ahead = append(*ahead, group[i+1].Answer(typed))
	}
	return answers[0], nil
}

// askWithFiction puts a menu that offers the fiction too. That is offered again
// only to someone who gives none, and picks something that may change their mind.
func (s *Shell) askWithFiction(asker GroupAsker, q *room.Question) (string, error) {
	answer, fiction, err := asker.AskWithFiction(&q.Prompt)
	if err == nil && (fiction != "" || answer == "") {
		err = s.room.Describe(engine.Seat{}, q.Ticket, fiction)
	}
	return answer, err
}

// cmdAnswer takes up the question that the table is waiting on.
func cmdAnswer(ctx context.Context, s *Shell, l line.Line) error {
	q := s.room.Pending(0)
	if q == nil {
		return errors.New("no question is waiting")
	}
	s.answering.Store(int64(q.Draft))
	defer s.answering.Store(0)
	switch {
	case l.Rest() != "":
		reply, err := s.room.Answer(ctx, s.seat(), q.Ticket, q.Resolve(l.Rest()))
		return s.carryOn(ctx, reply, err, nil)
	case s.config.Asker == nil:
		return fmt.Errorf("give the answer too; the question is: %s", q.Text)
	}
	q.Reports = nil // they have been announced
	var ahead []engine.Answer
	reply, err := s.put(ctx, q, &ahead)
	return s.carryOn(ctx, reply, err, ahead)
}

func (s *Shell) carryOn(ctx context.Context, reply room.Reply, err error, ahead []engine.Answer) error {
	if s.config.Asker != nil {
		return s.follow(ctx, reply, err, ahead)
	}
	if s.Print(reply.Reports...); s.remote != nil {
		*s.remote = reply
	}
	return err
}

func cmdCancel(ctx context.Context, s *Shell, l line.Line) error {
	if len(l.Args) > 0 {
		return errUsage
	}
	if err := s.room.Cancel(ctx, s.seat(), 0); err != nil {
		return err
	}
	s.tell("Called off; nothing has changed.")
	return nil
}

// cmdReplay reads the faces and the answers for the next game command.
func cmdReplay(_ context.Context, s *Shell, l line.Line) (err error) {
	replay := &room.Replay{}
	var faces []string
	for _, arg := range l.Args {
		id, value, named := line.CutAt(arg, '=')
		keys := line.Keys(id)
		_, notDie := dice.ParsePool(id)
		switch {
		case !named || len(keys) > 2:
			return errUsage
		case notDie == nil:
			faces = append(faces, arg)
		case len(keys) == 2:
			replay.Answers = append(replay.Answers, engine.Answer{ID: keys[1], Who: keys[0], Value: value})
		default:
			replay.Answers = append(replay.Answers, engine.Answer{ID: keys[0], Value: value})
		}
	}
	if faces != nil {
		replay.Faces, err = dice.ParseFaces(strings.Join(faces, " "))
	}
	if err == nil {
		s.replay = replay
	}
	return err
}
