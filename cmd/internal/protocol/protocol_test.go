package protocol

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"peril/cmd/internal/shell"
	"peril/engine/line"
	"peril/scripting"
)

const race = "../shell/testdata/race.toml"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("want %q in:\n%s", part, got)
		}
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	wantText(t, fmt.Sprint(err), parts...)
}

func write(t *testing.T, path, text string) string {
	must(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

// run runs a script through a stream, with the race loaded.
func run(t *testing.T, s *Stream, save, script string) error {
	sh, err := shell.Open(t.Context(), s.Configure(shell.Config{Save: save, Packs: scripting.Options{Packs: []string{race}}}))
	if err != nil {
		return err
	}
	return errors.Join(s.Run(t.Context(), sh, script), sh.Close())
}

func TestAProgramDrivesAGameLineByLine(t *testing.T) {
	input, toShell := io.Pipe()
	fromShell, output := io.Pipe()
	path := filepath.Join(t.TempDir(), "game")
	done := make(chan error)
	go func() { done <- run(t, New(input, output, true), path, "-") }()
	replies := bufio.NewReader(fromShell)
	for _, turn := range [][]string{
		{"scene heat", `"type":"result"`, `"step":1`, `"kind":"scene"`},
		{"# no reply\n\ndice d6=4", `{"type":"result","line":"dice d6=4","step":1,"reports":[]}`},
		{"dsah", `"type":"refused"`, `did you mean \"dash\"`},
		{"set rules.strat 1", `"type":"refused"`},
		{strings.Repeat("x", 3*line.MaxLength), `"type":"refused"`, "64 KiB"},
		{"dash ada", `"type":"question","id":"pace"`, `"suggestion":"1"`, `"face":4`},
		{"/cancel", `"type":"refused"`, "called off"},
		{"dash ada", `"id":"pace"`},
		{"7", `"id":"pace"`, `"problem":`},
		{"", `"id":"lane"`, `"gm":true`},
		{"/back", `"id":"pace"`},
		{"2", `"id":"lane"`},
		{"right", `"type":"result"`, `"step":2`, "right lane"},
		{"get ada.at", `[{"kind":"value","text":"8"}]`},
	} {
		go io.WriteString(toShell, turn[0]+"\n")
		reply, err := replies.ReadString('\n')
		if must(t, err); !json.Valid([]byte(reply)) {
			t.Errorf("got %q", reply)
		}
		if wantText(t, reply, turn[1:]...); strings.Contains(reply, "right lane") {
			wantText(t, read(t, path), "right lane")
		}
	}
	must(t, toShell.Close())
	wantError(t, <-done, "4 of its commands refused")
}

func TestAFileInJSONStopsAtItsFirstFailure(t *testing.T) {
	folder := t.TempDir()
	write(t, filepath.Join(folder, "two.play"), "say One.\nsay Two.")
	for name, test := range map[string]struct{ text, types string }{
		"a.play": {"scene heat\nsource two.play\nredo\nundo", "result result refused"},
		"a.lua":  {`peril.run "scene heat" print "hi" peril.run "redo" print "no"`, "result print refused"},
	} {
		var out strings.Builder
		wantError(t, run(t, New(nil, &out, false), "", write(t, filepath.Join(folder, name), test.text)), name+":", "nothing to redo")
		var types []string
		for text := range strings.Lines(out.String()) {
			var r reply
			must(t, json.Unmarshal([]byte(text), &r))
			types = append(types, r.Type)
		}
		if got := strings.Join(types, " "); got != test.types {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
