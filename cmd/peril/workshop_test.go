package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"peril/docs"
	"peril/engine/line"
)

// An example is a fenced block of the manual.
type example struct{ language, text string }

func examplesOf(t *testing.T, page string) (all []example) {
	t.Helper()
	pages := docs.Pages()
	i := slices.IndexFunc(pages, func(p docs.Page) bool { return p.Name == page })
	for _, match := range regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```").FindAllStringSubmatch(pages[i].Text, -1) {
		all = append(all, example{match[1], match[2]})
	}
	if all == nil {
		t.Fatal("the page has no examples")
	}
	return all
}

// A desk is an empty folder in which a reader follows the manual.
type desk struct {
	*testing.T
	folder, home string
}

func newDesk(t *testing.T) desk { return desk{t, t.TempDir(), t.TempDir()} }

func (d desk) write(name, text string) {
	if err := os.WriteFile(filepath.Join(d.folder, name), []byte(text), 0o666); err != nil {
		d.Fatal(err)
	}
}

// run runs a command line, which must succeed with no complaint.
func (d desk) run(command, input string) {
	d.Helper()
	args, _, _ := line.Words(command)
	for i, arg := range args {
		args[i] = line.Unquote(arg)
	}
	var complaints strings.Builder
	c := exec.CommandContext(d.Context(), args[0], args[1:]...)
	c.Dir, c.Env, c.Stdin, c.Stderr = d.folder, append(os.Environ(), "PERIL_HOME="+d.home), strings.NewReader(input), &complaints
	if err := c.Run(); err != nil || complaints.Len() > 0 {
		d.Errorf("%s: %v\n%s", command, err, &complaints)
	}
}

// A block that starts with a file's name is that file. Any other play block is
// typed into the game that the block before it starts.
func followPage(t *testing.T, page string) {
	t.Parallel()
	d, examples := newDesk(t), examplesOf(t, page)
	fileName := regexp.MustCompile(`^(?:#|--) (\S+\.\w+)\n`)
	for i := 0; i < len(examples); i++ {
		e := examples[i]
		if name := fileName.FindStringSubmatch(e.text); name != nil {
			d.write(name[1], e.text)
			continue
		}
		if e.language != "sh" {
			t.Fatalf("this example is not run:\n%s", e.text)
		}
		for command := range strings.Lines(e.text) {
			if command = strings.TrimSpace(command); strings.HasPrefix(command, "peril play") {
				i++
				d.run(command+" --seed 1", examples[i].text)
			} else {
				d.run(command, "")
			}
		}
	}
}

func TestTutorial(t *testing.T) { followPage(t, "tutorial") }

func TestNewGame(t *testing.T) { followPage(t, "new-game") }

func TestPackAndAPIExamples(t *testing.T) {
	t.Parallel()
	var d desk
	for _, e := range slices.Concat(examplesOf(t, "packs"), examplesOf(t, "api"), examplesOf(t, "dice")) {
		switch e.language {
		case "toml", "lua":
			d = newDesk(t)
			d.write("my.toml", "")
			d.write("my."+e.language, e.text)
			d.run("peril check my.toml", "")
		case "play":
			d.write("my.play", e.text)
			d.run("peril test my.toml", "")
		default:
			t.Errorf("this example is not run:\n%s", e.text)
		}
	}
}
