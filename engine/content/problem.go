package content

import "strings"

// A Problem is a fault in a pack.
type Problem struct {
	Place
	Msg    string // the culprit and the way out
	Source string // the text of that line, if it is known
}

func (p *Problem) Error() string {
	if p.Line == 0 {
		return p.File + ": " + p.Msg
	}
	return p.Place.String() + ": " + p.Msg
}

// Problems are all the faults that one look found.
type Problems []*Problem

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}
