package balance

import (
	"flag"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"peril/engine/sim"
)

var update = flag.Bool("update", false, "play for the win rates in docs/odds.md, and rewrite them")

// A manualColumn says how the win rates under a heading are played for. Its line
// takes the name that starts the row.
type manualColumn struct {
	line      string
	bots      []string
	adventure bool
}

// TestTheManualsWinRates plays a few runs for each win rate in the manual's tables,
// to see that it is about right. With -update it plays them in full, and writes
// them in.
func TestTheManualsWinRates(t *testing.T) {
	const path, quickRuns, fullRuns = "../../../docs/odds.md", 16, 400
	ruthless := []string{"ruthless"}
	columns := map[string]manualColumn{
		"won":                        {line: "scene %s"},
		"against `ruthless`":         {line: "scene %s", bots: ruthless},
		"with `--adventure`":         {line: "scene %s", adventure: true},
		"Danger Patrol":              {line: "scene danger-patrol against=%s"},
		"heroic":                     {line: "scene heroic against=%s"},
		"heroic, against `ruthless`": {line: "scene heroic against=%s", bots: ruthless},
	}
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	game, lines, checked := newTable(t, 1).Game, strings.Split(string(page), "\n"), 0
	var headings []string
	for i, text := range lines {
		cells := strings.Split(text, "|")
		if i > 0 && lines[i-1] == "" {
			headings = cells
		}
		for j, cell := range cells {
			var stated float64
			if _, err := fmt.Sscanf(cell, " %f%%", &stated); err != nil || !strings.HasPrefix(text, "| `") {
				continue
			}
			column, known := columns[strings.TrimSpace(headings[j])]
			if !known {
				t.Fatalf("line %d has a win rate under %q, which this test cannot play for", i+1, headings[j])
			}
			opening := fmt.Sprintf(column.line, strings.Trim(cells[1], " `"))
			c := sim.Config{Runs: quickRuns, Seed: DefaultSeed, Bots: column.bots, Adventure: column.adventure, Opening: []string{opening}}
			if *update {
				c.Runs = fullRuns
			}
			r, err := sim.Run(t.Context(), game, c)
			if err != nil || r.Finished() != r.Runs {
				t.Fatalf("%s: not every run finished: %+v, %v", opening, r, err)
			}
			rate, _, _ := r.WinRate()
			cells[j] = fmt.Sprintf(" %.0f%% ", 100*rate)
			if checked++; !*update && !isPlausible(stated/100, rate, quickRuns) {
				t.Errorf("line %d says %v%% under %q, but %d of %d runs were won; run this test with -update", i+1, stated, headings[j], r.Won, r.Runs)
			}
		}
		lines[i] = strings.Join(cells, "|")
	}
	if checked == 0 {
		t.Error("the page has no win rates")
	}
	if *update {
		if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// isPlausible reports whether so many runs could well come to a rate, if the true
// one is as stated.
func isPlausible(stated, rate, runs float64) bool {
	return math.Abs(rate-stated) <= 3*math.Sqrt(stated*(1-stated)/runs)+1.5/runs
}
