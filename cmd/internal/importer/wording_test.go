package importer

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"peril/engine/state"
)

// In testdata/wordings.txt, "= RESULT" says what the SFX and Limits after it are:
// a trait and its parameters, or "words".
func TestWordings(t *testing.T) {
	const sheet = "Wren\nSolo d10, Buddy d8, Team d6\nPower Sets\nStorm Gifts\nBolt d10, Double Vision d8, Warmth d8\n"
	data, err := os.ReadFile("testdata/wordings.txt")
	if err != nil {
		t.Fatal(err)
	}
	var want string
	var page strings.Builder
	var lines, wants []string
	for line := range strings.SplitSeq(strings.TrimSpace(string(data)), "\n") {
		if result, ok := strings.CutPrefix(line, "= "); ok {
			want = result
			continue
		}
		lines, wants = append(lines, line), append(wants, want)
		page.WriteString(sheet + line + "\nSpecialties\nCombat Expert\n\n")
	}
	r, err := read(t, "", []byte(page.String()))
	if err != nil {
		t.Fatal(err)
	} else if len(r.Findings) != len(lines) {
		t.Fatalf("found %d sheets, not %d", len(r.Findings), len(lines))
	}
	for i, wren := range r.Findings {
		line, want := lines[i], wants[i]
		slots, _ := wren.Fields.Get("sfx").(state.Map)
		if slots == nil {
			slots, _ = wren.Fields.Get("limits").(state.Map)
		}
		if len(slots) != 1 {
			t.Errorf("%s\n\tgives %v", line, slots)
			continue
		}
		have, slot := slots[0].Key, slots[0].Value.(state.Map)
		if wren.Enforced == nil {
			have = "words"
		}
		for _, p := range slot {
			if !slices.Contains([]string{"name", "set", "text", "cue", "trait"}, p.Key) {
				have += fmt.Sprintf(" %s=%s", p.Key, strings.ReplaceAll(p.Value.String(), ", ", ","))
			}
		}
		if have != want {
			t.Errorf("%s\n\tis %s, not %s", line, have, want)
		}
	}
	mustPassCheck(t, r)
}
