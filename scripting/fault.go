package scripting

import (
	"errors"
	"fmt"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/scripting/internal/vm"
)

// An origin is the declaration whose Lua is running.
type origin struct{ pack, noun, name string }

func (o origin) String() string {
	switch {
	case o.pack == "":
		return ""
	case o.noun == "":
		return fmt.Sprintf("pack %q: ", o.pack)
	}
	return fmt.Sprintf("%s %q of pack %q: ", o.noun, o.name, o.pack)
}

// A Fault is an error in Lua code.
type Fault struct {
	lua *vm.Error
	in  origin
}

// explain returns what a user should read of a failure in Lua. What the rules
// refuse on purpose is no fault, and so has no place.
func explain(err error, in origin) error {
	if refusal, ok := errors.AsType[*engine.Refusal](err); ok {
		return refusal
	}
	if fault, ok := errors.AsType[*Fault](err); ok {
		return fault
	}
	if e, ok := err.(*vm.Error); ok {
		return &Fault{e, in}
	}
	return err
}

// blame moves a fault within a bundled pack to the line of a user's pack that
// led to it, if one did, since that is the one that its reader can mend.
func (r *Rules) blame(err error, packs []*content.Pack, in origin) error {
	e, ok := err.(*vm.Error)
	for i := 0; ok && i < len(e.Stack); i++ {
		for _, p := range packs {
			at := content.Place{Pack: p.Name, File: e.Stack[i].File, Line: e.Stack[i].Line}
			switch source := strings.TrimSpace(r.library.Line(at)); {
			case source == "" || p.Path == "":
			case i == 0:
				return explain(err, in)
			default:
				message := fmt.Sprintf("%s (found at %s:%d)", e.Msg, e.File, e.Line)
				moved := &vm.Error{File: at.File, Line: at.Line, Msg: message, Source: source, Stack: e.Stack[i:], Err: e.Err}
				if in.pack != p.Name {
					in = origin{pack: p.Name}
				}
				return explain(moved, in)
			}
		}
	}
	return explain(err, in)
}

// Error gives the place, the declaration and the cause on one line.
func (f *Fault) Error() string {
	if f.lua.File == "" {
		return f.in.String() + f.lua.Msg
	}
	return fmt.Sprintf("%s:%d: %s%s", f.lua.File, f.lua.Line, f.in, f.lua.Msg)
}

// Excerpt returns the source line and a short stack, to follow the message.
func (f *Fault) Excerpt() string {
	var b strings.Builder
	if f.lua.Source != "" {
		fmt.Fprintf(&b, "\n    %s", f.lua.Source)
	}
	for i, frame := range f.lua.Stack {
		if i > 0 {
			fmt.Fprintf(&b, "\n  called from %s:%d", frame.File, frame.Line)
		}
	}
	return b.String()
}

func (f *Fault) Unwrap() error { return f.lua.Err }
