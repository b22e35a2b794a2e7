package vm

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
)

// A Chunk is a compiled file. It never changes, so goroutines may share it.
type Chunk struct {
	proto    *lua.FunctionProto
	source   string
	operands map[*lua.FunctionProto][][]string // of each instruction, as an error would name them
	uses     uses
}

// Compile compiles source, the decoded text of file. Its error is an *Error.
func Compile(file, source string) (*Chunk, error) {
	c, err := compile(file, source)
	if err != nil {
		err.File, err.Source = file, sourceLine(source, err.Line)
		return nil, err
	}
	return c, nil
}

func compile(file, source string) (*Chunk, *Error) {
	if len(source) > maxSource {
		return nil, errorAt(0, "the file is larger than the limit of %d KiB; split it in two", maxSource>>10)
	}
	plain, fault := scan(source, func(token) {})
	if fault != nil {
		return nil, fault
	}
	return newRewriter().compile(file, source, plain)
}

// compile compiles plain, which is source as scan returns it, or a part of that.
func (r *rewriter) compile(file, source, plain string) (_ *Chunk, fault *Error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			fault = errorAt(0, "internal error: %v", thrown)
		}
	}()
	stmts, err := parse.Parse(strings.NewReader(plain), file)
	if err != nil {
		return nil, explainSyntax(err, tokensOf(source))
	}
	if stmts = r.block(stmts); r.err != nil {
		return nil, r.err
	}
	proto, err := lua.Compile(stmts, file)
	if err != nil {
		return nil, explainCompile(err)
	}
	c := &Chunk{proto: proto, source: source, operands: map[*lua.FunctionProto][][]string{}, uses: r.uses}
	return c, c.patch(proto, r)
}

func errorAt(line int, format string, args ...any) *Error {
	return &Error{Line: line, Msg: fmt.Sprintf(format, args...)}
}

const tooManyValues = "too many local variables or values at once (the limit is 200); keep some in a table"

func explainCompile(err error) *Error {
	e, ok := errors.AsType[*lua.CompileError](err)
	switch {
	case !ok:
		return errorAt(0, "%v", err)
	case strings.Contains(e.Message, "too many local"), strings.Contains(e.Message, "register overflow"):
		return errorAt(e.Line&lineMask, tooManyValues)
	}
	return errorAt(e.Line&lineMask, "%s", e.Message)
}

// The layout of an instruction.
const (
	opcodeShift = 26
	argsMask    = 1<<opcodeShift - 1
	argAShift   = 18
	argCShift   = 9
	argsBCMask  = 1<<argAShift - 1
)

func withOpcode(inst uint32, opcode int) uint32 { return uint32(opcode)<<opcodeShift | inst&argsMask }

// patch finishes p and the functions in it, where the syntax tree cannot say
// what is wanted.
func (c *Chunk) patch(p *lua.FunctionProto, r *rewriter) *Error {
	if len(p.DbgUpvalues) != int(p.NumUpvalues) {
		return errorAt(p.LineDefined, tooManyValues)
	}
	if !r.usesArg || p == c.proto {
		p.IsVarArg &^= lua.VarArgNeedsArg // spares each call a table
	}
	for i, constant := range p.Constants {
		if name, ok := constant.(lua.LString); ok {
			if fn := intrinsic(string(name)); fn != nil {
				p.Constants[i] = goFunction(fn)
			} else if number, ok := strings.CutPrefix(string(name), tollPrefix); ok {
				steps, _ := strconv.Atoi(number)
				p.Constants[i] = &toll{steps: steps}
			} else if number, ok := strings.CutPrefix(string(name), bodyPrefix); ok && r.outline != nil {
				p.Constants[i] = goFunction(r.outline.body(number).create)
			}
		}
	}
	// The compiler leaves each function 15 KiB of spare room.
	p.Code, p.DbgSourcePositions, p.DbgCalls = slices.Clone(p.Code), slices.Clone(p.DbgSourcePositions), slices.Clone(p.DbgCalls)
	operands := make([][]string, len(p.Code))
	for pc, inst := range p.Code {
		switch op := int(inst >> opcodeShift); {
		case op == lua.OP_TAILCALL:
			// Endless recursion must overflow the stack, and errors need the caller's line.
			p.Code[pc] = withOpcode(inst, lua.OP_CALL)
		case op == lua.OP_SETTABLEKS:
			// This form allocates a copy of its key for each call of __newindex.
			p.Code[pc] = withOpcode(inst, lua.OP_SETTABLE)
		case op == lua.OP_NEWTABLE && inst&argsBCMask == 0:
			// With no hint of its size, a table grows by 32 slots at its first use.
			const items, fields = 4, 1
			p.Code[pc] |= fields<<argCShift | items
		}
		operands[pc] = r.operands[p.DbgSourcePositions[pc]>>lineBits]
		p.DbgSourcePositions[pc] &= lineMask
	}
	c.operands[p] = operands
	for _, inner := range p.FunctionPrototypes {
		if err := c.patch(inner, r); err != nil {
			return err
		}
	}
	return nil
}
