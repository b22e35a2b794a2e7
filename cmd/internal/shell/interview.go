package shell

import (
	"errors"

	"peril/engine"
	"peril/engine/words"
)

// ErrBack is an Asker's answer when the player wants the last question again.
var ErrBack = errors.New("back")

// An interview is the questions of one command. To go back, the command is run
// again, with the same dice, and the interview repeats all but the last answer.
type interview struct {
	asker   engine.Asker
	answers []string // those that were accepted, and perhaps one that will not be
	next    int      // how many this run has had
	retrace bool     // this run has not yet come to anything new
	back    bool     // this run was stopped in order to go back
	problem string   // why the rules refused the last run's last answer
}

func (v *interview) Ask(p *engine.Prompt) (string, error) {
	if p.Problem != "" && v.next > 0 {
		v.next--
		v.answers = v.answers[:v.next]
	}
	if v.next < len(v.answers) {
		v.next++
		return v.answers[v.next-1], nil
	}
	shown := *p
	if v.retrace {
		shown.Reports, shown.Problem, v.retrace = nil, v.problem, false
	}
	answer, err := v.asker.Ask(&shown)
	for errors.Is(err, ErrBack) && v.next == 0 {
		shown.Reports, shown.Problem = nil, "this is the first question, so there is none to go back to"
		answer, err = v.asker.Ask(&shown)
	}
	if v.back = errors.Is(err, ErrBack); err == nil {
		v.answers, v.next = append(v.answers, answer), v.next+1
	}
	return answer, err
}

// goBack reports whether a command that ended with err is to be run again, and
// prepares for that.
func (v *interview) goBack(err error) bool {
	refused := errors.As(err, new(*engine.RefusedAnswer))
	if !v.back && !refused {
		return false
	}
	if *v = (interview{asker: v.asker, answers: v.answers[:v.next-1], retrace: true}); refused {
		v.problem = words.Clean(err.Error())
	}
	return true
}
