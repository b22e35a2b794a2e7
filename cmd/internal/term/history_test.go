package term

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/peterh/liner"
)

func TestBadLinesDoNotLoseTheHistory(t *testing.T) {
	h := history(filepath.Join(t.TempDir(), "new folder", "history"))
	long := "say " + strings.Repeat("la ", 3000) + "la"
	for _, l := range []string{"board\r", "\xff\xfe", long, "say \x1b[2J", "", strings.Repeat("x", 1<<17), "undo"} {
		if err := h.add(l); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := h.load(); err != nil || !slices.Equal(got, []string{"board", long, "undo"}) {
		t.Errorf("got %.20q, %v", got, err)
	}
}

func TestTheHistoryFileStaysSmall(t *testing.T) {
	h := history(filepath.Join(t.TempDir(), "history"))
	var lines []string
	for i := range 2 * liner.HistoryLimit {
		lines = append(lines, fmt.Sprintln("say", i))
	}
	if err := os.WriteFile(string(h), []byte(strings.Join(lines, "")), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := h.load(); err != nil {
		t.Fatal(err)
	}
	if data, _ := os.ReadFile(string(h)); string(data) != strings.Join(lines[liner.HistoryLimit:], "") {
		t.Errorf("the file has %d lines, and starts %.20q", strings.Count(string(data), "\n"), data)
	}
}
