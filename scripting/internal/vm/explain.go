package vm

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/words"
)

// explain turns the value of a panic into an Error at the line now running.
func (v *VM) explain(thrown any) *Error {
	switch thrown := thrown.(type) {
	case *Error:
		return thrown
	case *lua.ApiError:
		text, ok := thrown.Object.(lua.LString)
		if !ok {
			return v.errorOfValue(thrown.Object)
		}
		e := v.errorHere("")
		e.Msg = strings.TrimSpace(strings.TrimPrefix(string(text), fmt.Sprintf("%s:%d:", e.File, e.Line)))
		e.Msg = v.reword(e.Msg)
		return e
	case error:
		e := v.errorHere("internal error: " + thrown.Error())
		e.Err = thrown
		return e
	}
	return v.errorHere(fmt.Sprint("internal error: ", thrown))
}

// errorOfValue returns the error that raising something other than text makes.
func (v *VM) errorOfValue(value lua.LValue) *Error {
	e := v.errorHere(fmt.Sprintf("error was given %s, not a message", withArticle(typeName(value))))
	e.value = value
	return e
}

// An instruction is one that Lua is running.
type instruction struct {
	opcode   int
	operands []string // their names, where they have them
}

// running returns the instruction of the innermost Lua function.
func (v *VM) running() instruction {
	if c, ok := v.luaCall(); ok {
		if operands, pc := v.origins[c.fn.Proto].operands, c.pc(); operands != nil && pc >= 0 {
			return instruction{int(c.fn.Proto.Code[pc] >> opcodeShift), operands[pc]}
		}
	}
	return instruction{}
}

func (in instruction) name(i int) string {
	if i < 0 || i >= len(in.operands) || in.operands[i] == "" || isDigit(in.operands[i][0]) {
		return ""
	}
	return in.operands[i]
}

// describe names operand i, which is of the given type.
func (in instruction) describe(i int, typ string) string {
	if name := in.name(i); name != "" {
		return fmt.Sprintf("%s (%s)", name, withArticle(typ))
	}
	return withArticle(typ)
}

func withArticle(typ string) string { return "a " + typ + " value" }

const arithmeticOn = "attempt to perform arithmetic on "

// reword puts one of gopher-lua's messages in Lua's words, with the culprit's name.
func (v *VM) reword(msg string) string {
	if msg == "stack overflow" || msg == "registry overflow" {
		return fmt.Sprintf("stack overflow: calls are nested too deep (the limit is %d); does a function call itself without end?", maxCalls)
	}
	var in instruction
	for c := range v.calls() {
		if !c.fn.IsG { // otherwise Go raised it, and the instruction is not at fault
			in = v.running()
		}
		break
	}
	if rest, ok := strings.CutPrefix(msg, "attempt to index a non-table object("); ok {
		typ, key, _ := strings.Cut(rest, ") with key '")
		if strings.Contains(key, ": 0x") { // an address
			return "attempt to index " + in.describe(0, typ)
		}
		return fmt.Sprintf("attempt to index %s with key %s", in.describe(0, typ), quote(strings.TrimSuffix(key, "'")))
	}
	var op, a, b string
	if n, _ := fmt.Sscanf(msg, "cannot perform %s operation between %s and %s", &op, &a, &b); n == 3 {
		if a == "number" {
			return arithmeticOn + in.describe(1, b)
		}
		return arithmeticOn + in.describe(0, a)
	}
	if n, _ := fmt.Sscanf(msg, "attempt to compare %s with %s", &a, &b); n == 2 {
		return fmt.Sprintf("attempt to compare %s with %s", in.describe(0, a), in.describe(1, b))
	}
	subject := func(i int) string {
		if name := in.name(i); name != "" {
			return name
		}
		return "a value"
	}
	switch msg {
	case "attempt to call a non-function object":
		if in.opcode == lua.OP_TFORLOOP {
			return fmt.Sprintf("attempt to loop over %s, which is not an iterator; for a table, use ipairs(…) or pairs(…)", subject(0))
		}
		callee := subject(len(in.operands) - 1)
		return fmt.Sprintf("attempt to call %s, which is not a function%s", callee, v.methodHint(callee))
	case "__len undefined":
		return fmt.Sprintf("attempt to get the length of %s, which is not a table or a string", subject(0))
	case "__unm undefined":
		return fmt.Sprintf("%s%s, which is not a number", arithmeticOn, subject(0))
	}
	for i, part := range []string{"init", "limit", "step"} {
		if msg == "for statement "+part+" must be a number" {
			return fmt.Sprintf(`the %s of this "for" is %s, which is not a number`, []string{"start", "limit", "step"}[i], subject(i))
		}
	}
	return msg
}

// methodHint suggests a string method, if callee is a method of a string.
func (v *VM) methodHint(callee string) string {
	_, method, ok := strings.Cut(callee, ":")
	c, running := v.luaCall()
	if !ok || !running || c.pc() < 0 {
		return ""
	}
	// The receiver is in the register after the callee's, and locals count from 1.
	register := int(c.fn.Proto.Code[c.pc()] & argsMask >> argAShift)
	if _, receiver := c.state.GetLocal(c.debug, register+2); receiver == nil || receiver.Type() != lua.LTString {
		return ""
	}
	return words.DidYouMean(method, namesOf(stringLibrary()))
}
