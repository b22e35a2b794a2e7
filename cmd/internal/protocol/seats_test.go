package protocol

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"peril/engine"
)

// talk sends each line to a stream, and returns the lines that come back.
func talk(t *testing.T, lines ...string) []string {
	var out strings.Builder
	_ = run(t, New(strings.NewReader(strings.Join(lines, "\n")), &out, true), "", "-") // some are refused
	return strings.Split(strings.TrimSpace(out.String()), "\n")
}

func TestSeveralSeatsHaveQuestionsOpenAtOnce(t *testing.T) {
	opening := []string{"scene heat", "add runner Bo", "allow dash"}
	var lines []string
	turns := [][]string{
		{`{"seat":"ada","line":"dash"}`, `"type":"question","id":"pace"`, `"seat":"Ada","ticket":1`, `"kind":"roll"`},
		{`{"seat":"bo","line":"dash"}`, `"type":"waiting","seat":"Bo"`, `"waiting_for":"Ada"`},
		{`{"seat":"bo","ticket":1,"answer":"2"}`, `"type":"refused","seat":"Bo"`, "is for Ada"},
		{`{"seat":"ada","ticket":1,"answer":"/cancel"}`, `"type":"refused"`, "only the GM"},
		{`{"seat":"ada","ticket":1,"answer":"2"}`, `"id":"lane"`, `"seat":"gm","ticket":2`},
		{`{"seat":"ada","ticket":1,"answer":"3"}`, `"type":"refused"`, "answered already"},
		{`{"seat":"table","line":"view"}`, `"view":{`, `"floor":{"author":"Ada","waiting_for":"the GM"`},
		{`{"seat":"gm","ticket":2,"answer":"right"}`, `"type":"result","seat":"Ada"`, `"seats":{"Ada":[`, `"table":[`, `"step":4`},
		{"", `"id":"pace"`, `"seat":"Bo","ticket":3`}, // Bo's turn has come
		{`{"seat":"gm","ticket":3,"answer":"/cancel"}`, `"type":"refused","seat":"Bo"`, "called off"},
		{`{"seat":"gm","line":"lua print(1)"}`, `"type":"refused"`, "own terminal"},
		{`{"seat":"ada","lien":"dash"}`, `"type":"refused"`, "a message is"},
		{`{"seat":"gm","line":"note The key."}`, `"Ada":[]`, `"gm":[{"kind":"note"`, `"table":[]`},
	}
	for _, turn := range turns {
		lines = append(lines, turn[0])
	}
	got := talk(t, append(opening, lines...)...)[len(opening):]
	if len(got) != len(turns) {
		t.Fatalf("got:\n%s", strings.Join(got, "\n"))
	}
	for i, turn := range turns {
		wantText(t, got[i], turn[1:]...)
	}
}

func TestSecretsComeOnlyAsNotes(t *testing.T) {
	got := talk(t, "scene heat", "note XYZZY", "set scene.story.traitor XYZZY", `lua peril.scene.story.spy = "XYZZY"`, "undo 3", "redo 3", "log", "as ada log", "view ada")
	notes := 0
	for _, text := range got {
		var r reply
		must(t, json.Unmarshal([]byte(text), &r))
		for _, report := range r.Reports {
			if strings.Contains(fmt.Sprint(report), "XYZZY") {
				if notes++; report.Kind != engine.NoteReport || !report.Secret || strings.Contains(r.Line, "ada") {
					t.Errorf("%s gave %+v", r.Line, report)
				}
			}
		}
	}
	if notes < 10 {
		t.Errorf("only %d notes told the GM", notes)
	}
}
