//go:build linux || darwin

package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/google/go-cmp/cmp"

	"peril/docs"
)

func readme(t *testing.T) string {
	data, err := os.ReadFile("../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// The transcript is a command, an ellipsis for the opening, and then all that
// a tall terminal shows.
func TestTheReadmesTranscript(t *testing.T) {
	t.Parallel()
	block := regexp.MustCompile("(?s)```console\n\\$ (.*?)\n…\n(.*?)```").FindStringSubmatch(readme(t))
	s := startInWindow(t, 60, t.TempDir(), strings.Fields(block[1])...)
	const anyPrompt = `\n(\w+ \[[\w-]+\])?> `
	screen := s.see(anyPrompt)
	for _, typed := range regexp.MustCompile(anyPrompt+`(.*)`).FindAllStringSubmatch(block[2], -1) {
		screen += s.enter(typed[2]+"\r", anyPrompt)
	}
	redrawn := regexp.MustCompile(`(?m)^.*(\r|\x1b\[1G)`)
	screen = redrawn.ReplaceAllString(strings.ReplaceAll(screen, "\r\n", "\n"), "")
	screen = strings.TrimSuffix(ansi.Strip(screen), "> ")
	if diff := cmp.Diff(block[2], screen[max(len(screen)-len(block[2]), 0):]); diff != "" {
		t.Errorf("the transcript (-) is not what happens (+):\n%s", diff)
	}
}

func TestTheReadmesWaysIn(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.write("page.txt", "Wren\nSolo d10, Buddy d8, Team d6\n")
	table := regexp.MustCompile(`(?s)\| to \| run \|.*?\n\n`).FindString(readme(t))
	commands := regexp.MustCompile("`(peril.*?)`").FindAllStringSubmatch(table, -1)
	if commands == nil {
		t.Fatal("the table has gone")
	}
	for _, command := range commands {
		if strings.HasPrefix(command[1], "peril sim") {
			command[1] += " --runs 20"
		}
		d.run(command[1], "")
	}
}

func TestTheReadmeListsTheManual(t *testing.T) {
	for _, page := range docs.Pages() {
		if !strings.Contains(readme(t), "| ["+page.Name+"](docs/"+page.Name+".md) |") {
			t.Errorf("the page %s is not listed", page.Name)
		}
	}
}
