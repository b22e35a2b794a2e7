package vm

import (
	"fmt"
	"io/fs"
	"reflect"
	"strings"
	"testing"

	"peril/packs"
)

func TestLazyCompilationChangesNoResult(t *testing.T) {
	sources := []string{
		`local n = 0 local function up() n = n + 1 end up() up() print(n)`,
		`local a, b = 1, 2 local function swap() a, b = b, a end local function get() return a end swap() print(get())`,
		`local later local function f() return later() end function later() return 3 end print(f())`,
		`local x local function f() return x end x = 4 print(f())`,
		`local x = 1 local function f() return x end local x = 2 print(f(), x)`,
		`local function f() return y end y = 5 local y = 6 print(f())`,
		`local t = {} for i = 1, 2 do t[i] = function() return i end end print(t[1](), t[2]())`,
		`local M = {a = {}} function M.a:f(x, ...) return self == M.a, x, ... end print(M.a:f(1, 2, 3))`,
		`local function f() return f end print(f() == f, f() == f, ({[f] = 1})[f()])`,
		"local function f(l,\nm)\nerror('m', l) end\nlocal function g(l)\nf(l) end\nprint(pcall(g, 2)) print(pcall(g, 1)) g(2)",
		"local t = {}\nlocal function f(n)\nif n > 0 then f(n - 1) end\nreturn t.a.b end f(2)",
		`local function f() if (function() return 1 end)() then return "end", [[ end ]] end end print(f())`,
		`local function f() end end`, `local function f() print(1)`,
	}
	for _, ex := range standard() {
		if !strings.Contains(ex.source, "900") { // a first call takes two frames
			sources = append(sources, ex.source)
		}
	}
	for seed := range uint64(50) {
		sources = append(sources, program(seed))
	}
	for _, source := range sources {
		want, wantErr := run(t, source)
		s := newSandbox(t)
		c, err := CompileLazily("test.lua", source)
		s.compile = func(string, string) (*Chunk, error) { return c, err }
		for range 2 { // before its bodies are compiled, and after
			got, err := s.run(source)
			if got != want || fmt.Sprint(err) != fmt.Sprint(wantErr) || err != nil && !reflect.DeepEqual(err.(*Error).Stack, wantErr.(*Error).Stack) {
				t.Fatalf("%s\nprinted %q, %v; want %q, %v", source, got, err, want, wantErr)
			}
		}
	}
}

func TestABodyIsCompiledAtItsFirstCall(t *testing.T) {
	s := newSandbox(t)
	s.compile = CompileLazily
	got, err := s.run("local function f()\nx = = 1 end print('loaded') f()")
	if wantError(t, err, "test.lua:2:"); got != "loaded" {
		t.Errorf("printed %q", got)
	}
}

func BenchmarkCompileBundled(b *testing.B) {
	var sources []string
	err := fs.WalkDir(packs.FS(), ".", func(path string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, ".lua") {
			var text []byte
			text, err = fs.ReadFile(packs.FS(), path)
			sources = append(sources, string(text))
		}
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
	for name, compile := range map[string]func(file, source string) (*Chunk, error){"whole": Compile, "lazily": CompileLazily} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				for _, source := range sources {
					if _, err := compile("bundled.lua", source); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
