package main

import (
	"peril/engine"
	"peril/scripting"
	"testing"
)

func TestZ(t *testing.T) {
	r, _, _ := scripting.Load(scripting.Options{})
	g := engine.New(r, engine.Options{})
	if _, err := g.Run(t.Context(), engine.Input{Line: "scene red-ridge"}); err != nil {
		t.Fatal(err)
	}
}
