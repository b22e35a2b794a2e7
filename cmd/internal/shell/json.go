package shell

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"peril/engine"
	"peril/engine/words"
)

// The lines of JSON, which docs/scripts.md describes.
type (
	reply struct {
		Type    string          `json:"type"` // "result" or "refused"
		Line    string          `json:"line"`
		Error   string          `json:"error,omitempty"`
		Step    int             `json:"step"` // how many are now in force
		Reports []engine.Report `json:"reports"`
	}
	question struct {
		Type string `json:"type"`
		engine.Prompt
	}
	printed struct {
		Type string `json:"type"`
		Text string `json:"text"`
	}
)

var errOutput = errors.New("cannot write the JSON")

// WriteJSON writes a value as one line of JSON, in which all that a terminal
// might obey is escaped.
func WriteJSON(w io.Writer, value any) error {
	var raw, safe strings.Builder
	encoder := json.NewEncoder(&raw)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	for _, r := range raw.String() {
		if words.IsUnsafe(r) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	_, err := io.WriteString(w, safe.String())
	return err
}

func (s *Shell) send(message any) error {
	if err := WriteJSON(s.config.JSON, message); err != nil {
		return fmt.Errorf("%w: %w", errOutput, err)
	}
	return nil
}

// takePending returns the reports that no line of JSON has carried yet.
func (s *Shell) takePending() []engine.Report {
	reports := append([]engine.Report{}, s.pending...)
	s.pending = nil
	return reports
}

// answer sends the outcome of a command, if JSON is wanted, and returns it.
func (s *Shell) answer(text string, outcome error) error {
	if s.config.JSON == nil {
		return outcome
	}
	r := reply{Type: "result", Step: s.Steps(), Reports: s.takePending()}
	if outcome != errLongLine {
		r.Line = strings.TrimSpace(words.Clean(text))
	}
	if outcome != nil && !errors.Is(outcome, ErrQuit) {
		r.Type, r.Error = "refused", words.Clean(outcome.Error())
	}
	if err := s.send(r); err != nil {
		return err
	}
	return outcome
}

// A jsonAsker puts each question as a line of JSON, and reads a line in answer.
type jsonAsker struct {
	ctx   context.Context
	shell *Shell
}

func (a jsonAsker) Ask(p *engine.Prompt) (string, error) {
	q := question{"question", *p}
	q.Reports = append(a.shell.takePending(), p.Reports...)
	for {
		if err := a.shell.send(q); err != nil {
			return "", err
		}
		text, err := a.shell.input.next(a.ctx)
		switch word := strings.ToLower(strings.TrimSpace(text)); {
		case IsBadLine(err):
			q.Reports, q.Problem = nil, err.Error()
			continue
		case err == io.EOF:
			return "", fmt.Errorf("the input ended before %q was answered: %w", p.Text, engine.ErrCalledOff)
		case word == "/back":
			return "", ErrBack
		case word == "/cancel":
			return "", engine.ErrCalledOff
		}
		return text, err
	}
}
