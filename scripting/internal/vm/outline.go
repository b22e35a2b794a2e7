package vm

import (
	"strconv"
	"strings"
)

// An outline is what a file's tokens tell without parsing: where its outermost
// functions lie, and which variables may be assigned to after their declaration.
type outline struct {
	file, source   string
	bodies         []*body
	assigned       map[string]bool // it may also hold names that are not
	sharesVariable bool            // some body uses one of those

	levels    []level   // the blocks and brackets that are open
	functions int       // how many of those are functions
	last      [3]string // tokens, the latest first
}

// A level is the inside of one block or bracket.
type level struct {
	opener   string
	targets  []string // names before commas, which an = would assign to
	declares bool     // they follow "local" or "for"
}

// note takes in the next token.
func (o *outline) note(t token) {
	top, last := &o.levels[len(o.levels)-1], o.last
	o.last = [3]string{t.text, last[0], last[1]}
	afterVariable := last[0] != "" && isWordByte(last[0][0]) && last[1] != "."
	if top.declares && last[0] != "," && last[0] != "local" && last[0] != "for" && t.text != "," && t.text != "=" {
		top.declares = false
	}
	switch t.text {
	case "local", "for":
		top.targets, top.declares = nil, true
	case ",", "=":
		if afterVariable && !top.declares && top.opener != "{" && top.opener != "(" {
			top.targets = append(top.targets, last[0])
		}
		if t.text == "=" {
			for _, name := range top.targets {
				o.assigned[name] = true
			}
			top.targets, top.declares = nil, false
		}
	case "function", "if", "do", "(", "[", "{":
		if t.text == "function" {
			o.functions++
		} else if t.text == "(" && last[1] == "function" && last[2] != "local" {
			o.assigned[last[0]] = true
		}
		o.levels = append(o.levels, level{opener: t.text})
	case "end", ")", "]", "}":
		if len(o.levels) > 1 {
			o.close(t)
		}
	}
}

// close ends the innermost level. An outermost function's body starts after the
// first bracket that closes within it.
func (o *outline) close(t token) {
	closed := o.levels[len(o.levels)-1]
	o.levels = o.levels[:len(o.levels)-1]
	inBody := len(o.bodies) > 0 && o.bodies[len(o.bodies)-1].end == 0
	switch {
	case closed.opener == "function":
		if o.functions--; o.functions == 0 && inBody {
			o.bodies[len(o.bodies)-1].end = t.offset
		}
	case o.functions == 1 && !inBody:
		o.bodies = append(o.bodies, &body{outline: o, start: t.offset + len(t.text), line: t.line})
	}
}

// skeleton returns the file's plain source with each body replaced by a
// statement that returns its number.
func (o *outline) skeleton(plain string) string {
	var out strings.Builder
	from := 0
	for i, b := range o.bodies {
		if b.end == 0 {
			break // the parser will say what is missing
		}
		b.text = plain[b.start:b.end]
		out.WriteString(plain[from:b.start])
		out.WriteString(" return " + strconv.Itoa(i) + " " + strings.Repeat("\n", strings.Count(b.text, "\n")))
		from = b.end
	}
	out.WriteString(plain[from:])
	return out.String()
}
