package builtin

import (
	"strings"

	"peril/engine"
	"peril/engine/line"
	"peril/engine/rules"
	"peril/engine/state"
	"peril/engine/words"
)

func teller(kind engine.ReportKind) func(*rules.Run, line.Line) error {
	return func(r *rules.Run, l line.Line) error {
		if l.Rest() == "" {
			return r.ErrUsage()
		}
		r.Reportf(kind, "%s", l.Rest())
		return nil
	}
}

// say narrates. The GM may speak for anyone, and a player for their own.
func say(r *rules.Run, l line.Line) error {
	speaker, text := r.Speaker(), l.Rest()
	if text == "" {
		return r.ErrUsage()
	}
	if name, rest, ok := line.CutAt(text, ':'); ok && strings.TrimSpace(rest) != "" {
		e := speakerCalled(r, line.Unquote(name))
		switch byGM := r.Sees(engine.GMOnly); {
		case e != nil && (byGM || r.Input.Seat.Plays(e.ID)):
			speaker, text = e.Name(), strings.TrimSpace(rest)
		case byGM && name == `"`+line.Unquote(name)+`"`: // someone who is not in the scene
			speaker, text = line.Unquote(name), strings.TrimSpace(rest)
		}
	}
	if speaker != "" {
		text = speaker + ": " + text
	}
	r.Report(engine.Report{Kind: engine.SayReport, Title: speaker, Text: text})
	return nil
}

// speakerCalled returns the one in the scene whom some whole words name, or nil.
// A trigger's line may use the name that they arrived with.
func speakerCalled(r *rules.Run, name string) *state.Entity {
	e, err := r.Named(name)
	if err != nil || !isWholeWords(name, e.Name()) && !isWholeWords(name, r.Model.FirstName(e)) {
		return nil
	}
	return e
}

// isWholeWords reports whether part is one or more whole words of a name.
func isWholeWords(part, name string) bool {
	return strings.Contains(" "+words.Fold(name)+" ", " "+words.Fold(part)+" ")
}
