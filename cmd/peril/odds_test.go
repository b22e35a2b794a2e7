package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// outputOf runs the program in a folder, and returns its standard output.
func outputOf(t *testing.T, folder string, args ...string) []byte {
	t.Helper()
	var stderr strings.Builder
	c := exec.Command("peril", args...)
	c.Dir, c.Env, c.Stderr = folder, append(os.Environ(), "PERIL_HOME="+t.TempDir()), &stderr
	out, err := c.Output()
	if err != nil {
		t.Fatalf("peril %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return out
}

// exactOdds returns the chance of each outcome, by its values of those names.
func exactOdds(t *testing.T, line string, names ...string) map[string]float64 {
	t.Helper()
	var got struct {
		Exact    bool
		Outcomes []map[string]any
	}
	if err := json.Unmarshal(outputOf(t, "", strings.Fields("odds --json "+line)...), &got); err != nil || !got.Exact {
		t.Fatalf("exact is %v; %v", got.Exact, err)
	}
	chances := map[string]float64{}
	for _, o := range got.Outcomes {
		var key []string
		for _, name := range names {
			key = append(key, fmt.Sprint(o[name]))
		}
		chances[strings.Join(key, " ")] += o["p"].(float64)
	}
	return chances
}

func TestOddsMatchTheTables(t *testing.T) {
	for file, line := range map[string]string{
		"patrol-4d10-5d6-3d4-6d8":      "danger-patrol 4d10 5d6 3d4 6d8",
		"heroic-d10-2d8-d6":            "heroic 10 8 8 6",
		"heroic-2d12-3d10-3d8-2d6-2d4": "heroic 2d12 3d10 3d8 2d6 2d4",
	} {
		t.Run(file, func(t *testing.T) {
			data, err := os.ReadFile(filepath.Join("..", "..", "engine", "odds", "testdata", file+".csv"))
			if err != nil {
				t.Fatal(err)
			}
			rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
			if err != nil {
				t.Fatal(err)
			}
			want, sum := map[string]float64{}, 0.0
			for _, row := range rows[1:] {
				if rows[0][1] == "effect" {
					row[1] = "d" + row[1]
				}
				weight, err := strconv.ParseFloat(row[2], 64)
				if err != nil {
					t.Fatal(err)
				}
				want[row[0]+" "+row[1]], sum = weight, sum+weight
			}
			got := exactOdds(t, line, rows[0][:2]...)
			if len(got) != len(want) {
				t.Errorf("%d outcomes, want %d", len(got), len(want))
			}
			for key, weight := range want {
				if math.Abs(got[key]/(weight/sum)-1) > 1e-9 {
					t.Errorf("%s has the chance %g, want %g", key, got[key], weight/sum)
				}
			}
		})
	}
}

func TestOddsOfSuccessObeyTheRuleForTies(t *testing.T) {
	for ties, want := range map[string]float64{"action": 0.6717, "reaction": 0.5816} {
		if got := exactOdds(t, "heroic d10 2d8 d6 vs 3d8 --set ties="+ties, "success")["true"]; math.Abs(got-want) > 0.00005 {
			t.Errorf("with ties=%s it succeeds %.5f of the time, want %.4f", ties, got, want)
		}
	}
}

// A block of Lua or TOML is added to the file that its first line names.
func TestTheExamplesInThePageOnOddsRun(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile(filepath.Join("..", "..", "docs", "odds.md"))
	if err != nil {
		t.Fatal(err)
	}
	folder, files, ran := t.TempDir(), map[string]string{}, 0
	keep := func(name, text string) {
		files[name] += text
		if err := os.WriteFile(filepath.Join(folder, name), []byte(files[name]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\r?\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		switch language, text := block[1], block[2]; language {
		case "lua", "toml":
			keep(strings.Fields(text)[1], text)
		case "play":
			keep("example.play", text)
			outputOf(t, folder, "run", "example.play")
		case "sh":
			for line := range strings.Lines(text) {
				if strings.HasPrefix(line, "peril sim") {
					line += " --runs 20"
				}
				if args := strings.Fields(line); len(args) > 0 && args[0] == "peril" {
					outputOf(t, folder, args[1:]...)
					ran++
				}
			}
		}
	}
	if ran == 0 || files["mine.lua"] == "" {
		t.Error("the page's examples were not found")
	}
}
