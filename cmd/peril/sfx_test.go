package main

import (
	"os"
	"testing"
)

// The page's first block is a sheet. Each later toml block is added to it, and
// a play block tests the pack that the blocks before it make.
func TestTheSFXPage(t *testing.T) {
	t.Parallel()
	examples := examplesOf(t, "sfx")
	sheet := examples[0].text
	var d desk
	for i, e := range examples {
		switch e.language {
		case "toml":
			d = newDesk(t)
			if i == 0 {
				d.write("my.toml", sheet)
			} else {
				d.write("my.toml", sheet+e.text)
			}
		case "lua":
			d.write("my.lua", e.text)
		case "play":
			d.write("my.play", e.text)
			d.run("peril check my.toml", "")
			d.run("peril test my.toml", "")
		default:
			t.Errorf("this example is not run:\n%s", e.text)
		}
	}
}

// The pack in release-1 gives its own meaning to names that the heroic game has
// taken since.
func TestTheExamplePacks(t *testing.T) {
	t.Parallel()
	for _, pack := range []string{"heroic/sfx.toml", "release-1/own-names.toml"} {
		d := newDesk(t)
		if err := os.CopyFS(d.folder, os.DirFS("testdata/examples")); err != nil {
			t.Fatal(err)
		}
		d.run("peril check "+pack, "")
		d.run("peril test "+pack, "")
	}
}
