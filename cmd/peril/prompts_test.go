//go:build linux || darwin

package main

import (
	"flag"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var (
	countedSeeds  = flag.Int("seeds", 1, "with how many seeds each scene is played, to count its prompts")
	countedRounds = flag.Int("rounds", 1, "for how many rounds")
)

// A fighter is someone on the board who takes turns.
type fighter struct {
	name, kind string
	waits      bool
}

func (s *terminal) fighters() (all []fighter) {
	s.Helper()
	board, _ := s.play("board")
	kind := ""
	for _, row := range regexp.MustCompile(`(?m)^  (\S+(?: \S+)*).*  (Turn|to act|acted)`).FindAllStringSubmatch(board, -1) {
		if row[2] == "Turn" {
			kind = strings.ToLower(row[1])
		} else if kind != "character" {
			all = append(all, fighter{row[1], kind, row[2] == "to act"})
		}
	}
	return all
}

// guidedAttack types attack alone, and returns every prompt up to the next command. It
// takes each suggestion, but gets past an Immunity with a stunt, or else rolls anyway.
func (s *terminal) guidedAttack(who, foe fighter) (shown string, prompts []string) {
	s.Helper()
	target := strconv.Quote(foe.name)
	if who.kind == "hazard" {
		target = "" // every hero
	}
	for line := "attack"; len(prompts) < 30; {
		s.send(line + "\r")
		more, prompt := s.screenful()
		if shown += more; prompt == "> " {
			return shown, prompts
		}
		prompts = append(prompts, prompt)
		switch id, _, _ := strings.Cut(strings.TrimSuffix(prompt, "> "), " ["); {
		case id == "who targets":
			line = strconv.Quote(who.name) + " " + target
		case id == "who":
			line = strconv.Quote(who.name)
		case id == "targets":
			line = target
		case id == "anyway":
			line = "yes"
		case strings.Contains(more, "Change anything?") && strings.Contains(more, ") stunt"):
			line = "stunt"
		default:
			line = ""
		}
	}
	s.Fatalf("the questions never end:\n%s", shown)
	return "", nil
}

// countPrompts has everyone attack a foe in each round, and files the count of each
// attack's prompts under who attacked whom.
func (s *terminal) countPrompts(turn int, counts map[string][]int) {
	for round := 1; round <= *countedRounds; turn++ {
		all := s.fighters()
		waiting := slices.DeleteFunc(slices.Clone(all), func(f fighter) bool { return !f.waits })
		if len(waiting) == 0 {
			s.play("next")
			round++
			continue
		}
		who := waiting[turn%len(waiting)]
		foes := slices.DeleteFunc(all, func(f fighter) bool { return (f.kind == "hero") == (who.kind == "hero") })
		if len(foes) == 0 {
			return
		}
		foe := foes[turn%len(foes)]
		shown, prompts := s.guidedAttack(who, foe)
		if !strings.Contains(shown, " attack") || len(prompts) == 0 {
			return // the scene is over
		}
		for _, sort := range []string{"all", fmt.Sprintf("%s on %s", who.kind, foe.kind)} {
			counts[sort] = append(counts[sort], len(prompts))
		}
		if !strings.Contains(shown, "what it looks like") && !slices.Contains(prompts, "fiction> ") {
			s.Errorf("the fiction was not offered:\n%s", shown)
		}
	}
}

// One GM answers for everyone, with the default settings. For a closer measure, add
// -v -seeds 4 -rounds 3.
func TestTheUsualHeroicAttackTakesAtMostFourPrompts(t *testing.T) {
	t.Parallel()
	counts := map[string][]int{}
	for _, scene := range []string{
		"here-be-dragons", "pennant-bridge", "the-margin", "drawing-office", "plague-bell", "infirmary", "belfry", "red-ridge", "quarantine-quay",
	} {
		for seed := 1; seed <= *countedSeeds; seed++ {
			s := startAtTerminal(t, t.TempDir(), "peril", "play", scene, "--seed", strconv.Itoa(seed))
			s.screenful()
			s.countPrompts(seed, counts)
			s.close()
		}
	}
	for _, sort := range slices.Sorted(maps.Keys(counts)) {
		slices.Sort(counts[sort])
		within, _ := slices.BinarySearch(counts[sort], 5)
		n := len(counts[sort])
		t.Logf("%s: %d of %d within four (%d%%), median %d", sort, within, n, 100*within/n, counts[sort][n/2])
		if counts[sort][n/2] > 4 || within*4 < n*3 && sort != "hazard on hero" { // which may have several heroes roll
			t.Errorf("%s: too few took at most four prompts", sort)
		}
	}
	if len(counts) != 5 {
		t.Errorf("not every sort of attack was made: %v", counts)
	}
}

func TestRoutineQuestionsShareAPrompt(t *testing.T) {
	t.Parallel()
	s := startAtTerminal(t, t.TempDir(), "peril", "play", "pennant-bridge", "--seed", "3")
	s.screenful()
	s.play("dice d10=1 d12=9 d8=5,4")
	s.enter("attack anvil mister\r", `menu.*> `)
	s.enter("\r", `6\) .*spread-step.*7\) menu .*Total 14.*keep.*8\) react .*against 14.*opportunity \[doom-add\]> `)
	s.enter("?\r", `opportunity: .*keep: .*react: .*opportunity \[doom-add\]> `)

	// A mistake leaves the later questions on offer, and back returns through those passed over.
	s.enter("nonsense\r", `nonsense.*opportunity \[doom-add\]> `)
	s.enter("8\r", `doom 2d6 → .*3d6.*Bounce.*react> `)
	s.enter("back\r", `4\) react .*menu \[none\]> `)
	s.enter("back\r", `opportunity \[doom-add\]> `)

	// An answer is for the first alone, and the defender sees what a spend has done.
	s.enter("doom-step\r", `doom 2d6 → .*d8 d6.*menu \[none\]> `)
	s.enter("extra-total, 4\r", `extra-total.*> `)
	s.enter("1\r", `against 18.*react> `)
	for _, next := range []string{`extra-total.*> `, `menu \[none\]> `, `opportunity \[doom-add\]> `} {
		s.enter("back\r", next)
	}

	s.enter("keep\r", `doom 2d6 → .*3d6.*keep.*> `)
	s.enter("back\r", `menu \[none\]> `)
	s.enter("back\r", `opportunity \[doom-add\]> `)
	s.enter("\r", `doom 2d6 → .*3d6.*Total 14.*Mister Blank reacts`)
}

func TestAHazardThatIsListedFirstLeavesTheTargetsInTheFirstPrompt(t *testing.T) {
	t.Parallel()
	s := startAtTerminal(t, t.TempDir(), "peril", "play", "heroic")
	s.screenful()
	for _, line := range []string{"add forest-fire", "add nell-downpour", "add villain Rook"} {
		s.play(line)
	}
	s.enter("attack\r", `1\) .*Forest Fire.*Against whom.*who targets> `)
}
