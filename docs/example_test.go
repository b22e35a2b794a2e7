package docs_test

import (
	"context"
	"fmt"
	"log"

	"peril/engine"
	"peril/scripting"
)

// A table answers every question with its last option.
type table struct{}

func (table) Ask(p *engine.Prompt) (string, error) {
	fmt.Println(p.Text)
	if len(p.Options) == 0 {
		return "", engine.ErrCalledOff
	}
	return p.Options[len(p.Options)-1].Answer, nil
}

func Example() {
	rules, _, err := scripting.Load(scripting.Options{})
	if err != nil {
		log.Fatal(err)
	}
	game := engine.New(rules, engine.Options{Seed: 7})
	defer game.Close()

	ctx := context.Background()
	for _, line := range []string{"scene doctor-noon", "set scene.round 0", "trigger fire dam"} {
		result, err := game.Run(ctx, engine.Input{Line: line, Asker: table{}})
		if err != nil {
			fmt.Println("Refused:", line)
			continue
		}
		for _, report := range result.Reports {
			if report.Kind == engine.ChangeReport {
				fmt.Println(report.Text)
			}
		}
	}

	dam, err := game.Read(ctx, "scene.story.dam")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("The dam is", dam)
	// Output:
	// Refused: set scene.round 0
	// Do you have her open the dam?
	// Forest Fire: pool 4d8 → d4
	// The dam is open
}
