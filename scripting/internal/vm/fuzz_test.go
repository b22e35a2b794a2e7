package vm

import (
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func FuzzPattern(f *testing.F) {
	for _, pattern := range []string{"(a*(.)%w(%s*))", "%f[%w]%w+", "[%w-_]-$", "%b()", "(.)%1", "^[^]]?()", "[a-%", "[^", "%f"} {
		f.Add("a (cat) in_a-hat", pattern)
	}
	f.Fuzz(func(t *testing.T, text, pattern string) {
		s := newSandbox(t)
		s.set("text", lua.LString(text))
		s.set("pattern", lua.LString(pattern))
		_, err := s.run(`
			local from, to = text:find(pattern)
			assert(not from or 1 <= from and from <= to + 1 and to <= #text, "wrong: out of bounds")
			assert(pattern:find(")", 1, true) or (text:match(pattern) == nil) == (from == nil), "wrong: find and match differ")
			assert(text:gsub(pattern, "%0") == text, "wrong: gsub changed the text")
			for _ in text:gmatch(pattern) do end`)
		if err != nil && !strings.Contains(err.Error(), "malformed pattern") && !strings.Contains(err.Error(), "limit of") {
			t.Fatal(err)
		}
	})
}

func FuzzCompile(f *testing.F) {
	for _, ex := range standard() {
		if len(ex.source) < 200 {
			f.Add(ex.source)
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		if _, err := run(t, source); err != nil && strings.Contains(err.Error(), "internal error") && !strings.Contains(source, "internal") {
			t.Fatal(err)
		}
	})
}
