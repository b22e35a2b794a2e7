package main

import (
	"regexp"
	"slices"
	"testing"
)

// A play block is a script of its own. A lua block is a house rule. A toml block
// is a pack, and what it defines must play a round.
func TestTheGamesPages(t *testing.T) {
	t.Parallel()
	definition := regexp.MustCompile(`(?m)^\[(hero|hazard)\.([\w-]+)\]`)
	for _, e := range slices.Concat(examplesOf(t, "danger-patrol"), examplesOf(t, "heroic"), examplesOf(t, "hazards")) {
		d, defined := newDesk(t), definition.FindStringSubmatch(e.text)
		switch {
		case e.language == "play":
			d.run("peril run - --seed 1", e.text)
		case e.language == "lua":
			d.write("my.toml", `needs = ["danger-patrol"]`)
			d.write("my.lua", e.text)
			d.run("peril sim tutorial --runs 5 --pack my.toml", "")
		case e.language == "toml" && defined != nil:
			d.write("my.toml", e.text)
			d.run("peril check my.toml", "")
			const play = "peril run - --seed 1 --pack my.toml"
			add := "add " + defined[2] + "\n"
			if defined[1] == "hero" {
				d.run(play, "scene heroic\n"+add+"add forest-fire\nattack "+defined[2]+" fire\nnext\n")
			} else {
				d.run(play, "scene heroic\nadd nell-downpour\n"+add+"next\n")
				d.run(play, "scene danger-patrol\nadd stella-comet\n"+add+"next\n")
			}
		default:
			t.Errorf("this example is not run:\n%s", e.text)
		}
	}
}
