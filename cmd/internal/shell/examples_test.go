package shell

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"peril/scripting"
)

const examples = "../../../docs/examples/"

func TestExamplePacks(t *testing.T) {
	for pack, pattern := range map[string]string{
		"flood.toml":  "flood.play",
		"house-rules": "house-rules/tests/*.play",
		"deep-patrol": "deep-patrol/tests/*.play",
		"long-odds":   "long-odds/tests/*.play",
		"either-game": "either-game/tests/*.play",
	} {
		files, err := filepath.Glob(examples + pattern)
		if must(t, err); len(files) == 0 {
			t.Errorf("%s has no tests", pack)
		}
		rules := load(t, examples+pack)
		for _, file := range files {
			t.Run(pack+"/"+filepath.Base(file), func(t *testing.T) {
				t.Parallel()
				must(t, Test(t.Context(), rules, file, read(t, file)))
			})
		}
	}
}

func TestAWholeGameIsShort(t *testing.T) {
	if n := strings.Count(read(t, examples+"long-odds/pack.toml")+read(t, examples+"long-odds/rules.lua"), "\n"); n >= 150 {
		t.Errorf("Long Odds has %d lines, and the manual says that it has under 150", n)
	}
}

// The GM's page builds up one pack, and plays it.
func TestTheGMsPage(t *testing.T) {
	page := strings.ReplaceAll(read(t, "../../../docs/gm.md"), "\r\n", "\n")
	blocks := map[string][]string{}
	for _, m := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(page, -1) {
		blocks[m[1]] = append(blocks[m[1]], m[2])
	}
	folder := t.TempDir()
	write(t, filepath.Join(folder, "heist.lua"), strings.Join(blocks["lua"], "\n"))
	heist := write(t, filepath.Join(folder, "heist.toml"), strings.Join(blocks["toml"], "\n"))
	if len(blocks["play"]) == 0 {
		t.Fatal("found no scripts")
	}
	for _, script := range blocks["play"] {
		must(t, Test(t.Context(), load(t, heist), "gm.md", script))
	}

	crew := filepath.Join(folder, "crew.toml")
	sit(t, Config{}).do("scene tutorial", "party "+crew)
	sit(t, Config{Packs: scripting.Options{Packs: []string{crew, heist}}}).do("scene vault", "expect count.hero 3")
}

func TestAHouseRuleJoinsTheMovesMenu(t *testing.T) {
	p := &player{answers: []string{"2", "reward", "1"}}
	tb := sit(t, Config{Packs: scripting.Options{Packs: []string{examples + "house-rules"}}, Asker: p})
	tb.do("scene tutorial", "set stella.reward_dice 2", "dice d10=5,5,5,5 d6=5,5 d12=5", "act stella daring action", "expect stella.reward_dice 1")
	if asked := p.asked(); asked != "danger menu reward" {
		t.Errorf("it asked %q", asked)
	}
}
