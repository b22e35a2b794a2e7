package vm

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

// A sandbox is a VM that keeps what it prints.
type sandbox struct {
	*VM
	globals map[string]lua.LValue
	printed []string
	compile func(file, source string) (*Chunk, error)
}

func newSandbox(tb testing.TB) *sandbox {
	s := &sandbox{globals: map[string]lua.LValue{}, compile: Compile}
	s.VM = New(Host{
		Print:  func(text string) { s.printed = append(s.printed, text) },
		Random: rand.New(rand.NewPCG(1, 2)).Uint64N,
	})
	tb.Cleanup(s.Close)
	return s
}

// set gives a name to value in every later run.
func (s *sandbox) set(name string, value lua.LValue) { s.globals[name] = value }

// run runs source in a new environment and returns what it printed.
func (s *sandbox) run(source string) (string, error) {
	c, err := s.compile("test.lua", source)
	if err != nil {
		return "", err
	}
	s.printed = nil
	err = s.Protect(func() {
		L, env := s.State(), s.NewEnv()
		for name, value := range s.globals {
			env.RawSetString(name, value)
		}
		L.Push(s.Load(c, env))
		L.Call(0, 0)
	})
	return strings.Join(s.printed, "\n"), err
}

func run(tb testing.TB, source string) (string, error) { return newSandbox(tb).run(source) }

// wantError checks that err is an *Error whose text contains want.
func wantError(t *testing.T, err error, want string) *Error {
	t.Helper()
	e, ok := errors.AsType[*Error](err)
	if !ok {
		t.Fatalf("got %v, want an *Error with %q", err, want)
	}
	if !strings.Contains(e.Error(), want) {
		t.Errorf("got  %s\nwant %s", e, want)
	}
	return e
}

// reference returns what the real Lua 5.1 prints for each program.
func reference(t *testing.T, programs []string) []string {
	t.Helper()
	if _, err := exec.LookPath("lua5.1"); err != nil {
		t.Skip("lua5.1 is not installed, so there is nothing to compare with")
	}
	const separator = "\n--next--\n"
	var script strings.Builder
	for _, p := range programs {
		fmt.Fprintf(&script, "setfenv(assert(loadstring([=====[%s]=====], '@test.lua')), setmetatable({}, {__index = _G}))() io.write(%q)\n", p, separator)
	}
	var complaints strings.Builder
	cmd := exec.CommandContext(t.Context(), "lua5.1", "-")
	cmd.Stdin, cmd.Stderr = strings.NewReader(script.String()), &complaints
	out, err := cmd.Output()
	outputs := strings.Split(string(out), separator)
	if err != nil || len(outputs) != len(programs)+1 {
		t.Fatalf("lua5.1: %v: %s\n%s", err, &complaints, programs[min(len(outputs), len(programs))-1])
	}
	for i := range outputs {
		outputs[i] = strings.TrimSuffix(outputs[i], "\n")
	}
	return outputs[:len(programs)]
}

// numbers returns "1,2,…,n".
func numbers(n int) string {
	list := make([]string, n)
	for i := range list {
		list[i] = fmt.Sprint(i + 1)
	}
	return strings.Join(list, ",")
}
