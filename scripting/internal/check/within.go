package check

import (
	"context"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/rules"
)

// Within calls f within a command of a scene that has nobody in it, and takes back
// whatever it did.
func Within(ctx context.Context, r engine.Rules, scene *content.Scene, f func(*rules.Run)) error {
	s, err := startStage(ctx, r, scene, nil, noLines, noLines)
	if err != nil {
		return err
	}
	return s.try(ctx, func() { f(s.run) })
}
