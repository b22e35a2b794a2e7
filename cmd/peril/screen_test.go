//go:build linux || darwin

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

// screenful waits for the next prompt, and fails unless all that has come since the
// last one is in sight on 80 columns by 24 rows.
func (s *terminal) screenful() (shown, prompt string) {
	s.Helper()
	shown = strings.ReplaceAll(ansi.Strip(s.see(`\n[^\n]*> `)), "\r", "")
	if strings.Contains(shown, "> ") && strings.Index(shown, "> ") < strings.Index(shown, "\n") {
		_, shown, _ = strings.Cut(shown, "\n") // the echo of what was typed
	}
	rows := strings.Split(strings.TrimPrefix(shown, "\n"), "\n")
	if len(rows) > 24 || strings.Contains(shown, "more lines") {
		s.Errorf("this does not fit the window:\n%s", shown)
	}
	for _, row := range rows {
		if ansi.StringWidth(row) > 80 {
			s.Errorf("this row is too wide: %s", row)
		}
	}
	return shown, rows[len(rows)-1]
}

// play runs a line, taking each suggestion or else the first option. It returns all
// that was shown, and the prompts of its questions.
func (s *terminal) play(line string) (shown string, prompts []string) {
	s.Helper()
	for range 100 {
		s.send(line + "\r")
		more, prompt := s.screenful()
		if strings.Contains(more, "cannot run") {
			s.Errorf("a trigger has failed:\n%s", more)
		}
		if shown += more; prompt == "> " {
			return shown, prompts
		}
		if prompts, line = append(prompts, prompt), "1"; strings.Contains(prompt, "[") || prompt == "fiction> " {
			line = ""
		}
	}
	s.Fatalf("the questions never end:\n%s", shown)
	return "", nil
}

func bundledScenes(t *testing.T) (ids []string) {
	list := exec.Command("peril", "list", "scenes")
	list.Env = append(os.Environ(), "PERIL_HOME="+t.TempDir())
	out, err := list.Output()
	for _, row := range regexp.MustCompile(`(?m)^  ([a-z-]+) `).FindAllSubmatch(out, -1) {
		ids = append(ids, string(row[1]))
	}
	if err != nil || len(ids) < 20 {
		t.Fatalf("the scenes are %q (%v)", ids, err)
	}
	return ids
}

// Each scene is started, played for some rounds, and then ended each way and followed on.
func TestEveryBundledSceneFitsTheWindow(t *testing.T) {
	for _, scene := range bundledScenes(t) {
		t.Run(scene, func(t *testing.T) {
			t.Parallel()
			s := startAtTerminal(t, t.TempDir(), "peril", "play", scene, "--seed", "1")
			if opening, _ := s.screenful(); strings.Count(opening, "Goal:") > 1 {
				t.Errorf("the goal is given twice:\n%s", opening)
			}
			for _, auto := range []string{"auto off", "auto on", "auto on"} {
				s.play(auto)
				s.play("next")
			}
			for _, outcome := range []string{"won", "lost"} {
				s.play("undo to 1")
				for range 7 {
					if ending, _ := s.play("end " + outcome); !strings.Contains(ending, "type continue") {
						break
					}
					if opening, _ := s.play("continue"); strings.Count(opening, "Goal:") > 1 || !strings.Contains(opening, "══ ") {
						t.Errorf("the next scene opens with:\n%s", opening)
					}
				}
			}
		})
	}
}

func TestAnOpeningThatRecallsAWholeAdventureFitsTheWindow(t *testing.T) {
	t.Parallel()
	s := startAtTerminal(t, t.TempDir(), "peril", "play", "burning-glass", "--seed", "1")
	s.screenful()
	for _, line := range []string{
		"add flint-meridian", "set scene.story.dam open", "set scene.story.vane safe", "set scene.story.passengers grateful", "end lost",
		"set stella.status out", "set tin.status out", "set zodiac.status out", "set flint.status out",
	} {
		s.play(line)
	}
	if opening, _ := s.play("continue"); !strings.Contains(opening, "shaving mirrors") || !strings.Contains(opening, "Goal:") || !strings.Contains(opening, "type board") {
		t.Errorf("the scene opens with:\n%s", opening)
	}
}

func TestALargePartysRoundFitsTheWindow(t *testing.T) {
	t.Parallel()
	s := startAtTerminal(t, t.TempDir(), "peril", "play", "heroic", "--seed", "1")
	s.screenful()
	for _, line := range []string{"add anvil-okoro", "add marigold-volt", "add brother-bramble", "add juno-echo", "add granite-gus", "auto on"} {
		s.play(line)
	}
	s.play("scene pennant-bridge")
	s.play("set paper.pool 8d10")
	if round, _ := s.play("next"); strings.Count(round, " reacts ") < 4 {
		t.Errorf("too few were attacked for this to be a test:\n%s", round)
	}
}

func TestALongSheetsPoolFitsTheWindow(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	pack := filepath.Join(home, "long.toml")
	if err := os.WriteFile(pack, []byte(`needs = ["heroic"]
[hero.polymath]
affiliations = { solo = "d10", buddy = "d8", team = "d6" }
distinctions = ["Somebody Has to Leave the Light On at Night", "Night Student", "Drawn to Trouble"]
power_sets."Gifts of the Moth" = { "Enhanced Senses" = "d8", "Enhanced Stamina" = "d8", "Superhuman Reflexes" = "d10", Flight = "d6" }
power_sets."Spools of Silk" = { Swingline = "d8", "Sticky Cocoon" = "d8", "Superhuman Durability" = "d10" }
specialties = { Acrobatics = "master", Combat = "expert", Science = "expert", Covert = "expert", Medicine = "master" }
sfx.feelers.text = "When reacting, spend a plot point to roll every die again, with Enhanced Senses added or stepped up."
sfx.dust.text = "When reacting, shut down Flight to leave the attacker coughing in a cloud of dust from your wings."
`), 0o600); err != nil {
		t.Fatal(err)
	}
	s := startAtTerminal(t, home, "peril", "play", "here-be-dragons", "--pack", pack, "--seed", "2")
	s.screenful()
	s.play("add polymath")
	s.enter("attack blank polymath\r", `menu.*> `)
	s.enter("\r", `guard.*> `)
	s.send("react\r")
	if shown, prompt := s.screenful(); prompt != "react> " || !strings.Contains(shown, "Medicine") || !strings.Contains(shown, "feelers") {
		t.Errorf("the pool was not offered whole:\n%s", shown)
	}
	s.enter("?\r", `Medicine:3d6 .*react> `)
}

func TestAGuidedMoveTakesAtMostFourPrompts(t *testing.T) {
	t.Parallel()
	s := startAtTerminal(t, t.TempDir(), "peril", "play", "here-be-dragons", "--seed", "2")
	s.screenful()
	s.play("set anvil.sfx.second-chance.name Again")
	s.play("auto gm")
	s.play("dice d10=1")
	s.enter("attack\r", `who targets> `)
	s.enter("anvil blank\r", `type -- and your own words.*menu \[none\]> `)
	shown, prompts := s.play("-- swings the anvil")
	if !strings.Contains(shown, "swings the anvil") || !strings.Contains(shown, "Use SFX: Again") || len(prompts) > 2 {
		t.Errorf("after the first two prompts came %q:\n%s", prompts, shown)
	}
	if shown, _ := s.play("say The street holds its breath."); strings.Contains(shown, "In force") {
		t.Errorf("the modes are repeated:\n%s", shown)
	}

	// Whoever picks something, and gives no fiction, is asked for it just before the dice.
	s.enter("attack marigold blank\r", `menu \[none\]> `)
	s.enter("stunt\r", `fiction> `)
}

func TestAHazardKeepsTheTargetThatWasGivenWithIt(t *testing.T) {
	t.Parallel()
	s := startAtTerminal(t, t.TempDir(), "peril", "play", "pennant-bridge", "--seed", "3")
	s.screenful()
	s.enter("attack\r", `who targets> `)
	if shown, _ := s.play("paper bramble"); !strings.Contains(shown, "Brother Bramble reacts") || strings.Count(shown, " reacts ") > 1 {
		t.Errorf("it was to attack Brother Bramble alone:\n%s", shown)
	}
}

func TestAMistakeAtTheMenuStillLetsItTakeTheFiction(t *testing.T) {
	t.Parallel()
	s := startAtTerminal(t, t.TempDir(), "peril", "play", "tutorial", "--seed", "1")
	s.see(prompt)
	s.enter("attack stella brute daring action\r", `danger.*> `)
	s.enter("\r", `menu.*> `)
	s.enter("she dives\r", `bonus.*menu.*> `)
	s.enter("bonus -- she dives\r", `— she dives.*bonus \[0\]> `)
	s.enter("1\r", `Stella Comet attacks`)
}

func TestOnlyAnAdventureSaysThatItHasEnded(t *testing.T) {
	t.Parallel()
	s := startAtTerminal(t, t.TempDir(), "peril", "play", "green-dome")
	s.screenful()
	for _, c := range []struct {
		scene, outcome string
		ends           bool
	}{{"green-dome", "won", false}, {"night-train", "won", false}, {"burning-glass", "lost", false}, {"burning-glass", "won", true}, {"drawing-office", "lost", true}} {
		s.play("scene " + c.scene)
		if shown, _ := s.play("end " + c.outcome); strings.Contains(shown, "end of the adventure") != c.ends {
			t.Errorf("%s, %s:\n%s", c.scene, c.outcome, shown)
		}
	}
}

func TestAnEveningsExportIntroducesItsCast(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	s := startAtTerminal(t, home, "peril", "play", "doctor-noon")
	s.screenful()
	s.send("quit\r")
	s.leave(0)
	startAtTerminal(t, home, "peril", "export").see(`New heroes:.*Stella Comet.*New threats:.*Tinder Bomb`)
}

func TestTheHeroicHelpFitsTheWindow(t *testing.T) {
	t.Parallel()
	s := startAtTerminal(t, t.TempDir(), "peril", "play", "here-be-dragons")
	s.screenful()
	if shown, _ := s.play("help"); !regexp.MustCompile(`(?s)\nattack: +Attacks.*\nAlso: .*begin act.*seize`).MatchString(shown) {
		t.Errorf("the help is:\n%s", shown)
	}
}
