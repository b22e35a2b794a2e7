package vm

import (
	"testing"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/dice"
)

func withPool(t *testing.T) *sandbox {
	s := newSandbox(t)
	s.set("pool", &lua.LUserData{Value: dice.NewPool(8, 8, 8), Metatable: lua.LNil})
	return s
}

func TestDiceEqualTheirNotation(t *testing.T) {
	withPool(t).want(t, `
		local three = "d8 2d8"
		print(pool == "3d8", "3d8" ~= pool, pool == "2d8", pool == "none", pool == three, pool == 3 .. "d8", "d8" == "1d8", three == "d8 2d8")`,
		"true\tfalse\tfalse\tfalse\ttrue\ttrue\tfalse\ttrue")
}

func TestDiceEqualNotationFromAnywhere(t *testing.T) {
	withPool(t).want(t, `
		local function same(a, b) return a == b end
		local sizes = { full = "3d8", low = "d8", word = "big" }
		print(same(pool, "3d8"), same("2d8", pool), pool == sizes.full, pool ~= sizes.low, pool == sizes.word, pool == sizes.absent, pool == ("%dd8"):format(3))`,
		"true\tfalse\ttrue\ttrue\tfalse\tfalse\ttrue")
}

func TestDiceEqualAFilesLocalWhenCompiledLazily(t *testing.T) {
	s := withPool(t)
	s.compile = CompileLazily
	s.want(t, `local THREE = "3d8" local function full() return pool == THREE end print(full())`, "true")
}

func TestNewDiceCannotBeThrownAway(t *testing.T) {
	const advice = "test.lua:1: dice never change, so the result of :step_up is lost; assign it, as in fire.pool = fire.pool:step_up(…)"
	const source = "local fire = {pool = pool} fire.pool:step_up(1)"
	_, err := withPool(t).run(source)
	wantError(t, err, advice)
	if found := Lint([]*Chunk{mustCompile(t, source)}, []string{"pool"}); len(found) != 1 || found[0].Error() != advice {
		t.Errorf("Lint found %v", found)
	}

	const own = "local stairs = {} function stairs:step_up(n) print(n) end stairs:step_up(2)"
	withPool(t).want(t, own, "2")
	if found := Lint([]*Chunk{mustCompile(t, own)}, nil); found != nil {
		t.Errorf("Lint found %v", found)
	}
}
