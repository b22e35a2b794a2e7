package shell

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"peril/cmd/internal/export"
	"peril/cmd/internal/room"
	"peril/engine"
	"peril/engine/content"
	"peril/engine/line"
	"peril/scripting"
)

func cmdParty(ctx context.Context, s *Shell, l line.Line) error {
	path, err := fileName(l.Args)
	if err != nil {
		return err
	}
	if !strings.EqualFold(filepath.Ext(path), ".toml") {
		path += ".toml"
	}
	m := s.room.Snapshot().Game.Model()
	if m.Content.Game == nil || len(m.Party()) == 0 {
		return errors.New("there is no party to write; start a scene, and add someone first")
	}
	text, needs := export.Party(m, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	var problem error
	path, err = s.create([]string{line.Quote(path)}, func(path string) error {
		err := writeNew(path, text)
		if err == nil {
			problem = trySeating(ctx, m.Content.Game.Name, append(slices.Clip(needs), path))
		}
		return err
	})
	if err != nil {
		return err
	}
	command := "peril play SCENE"
	for _, pack := range append(needs, path) {
		command += " --pack " + Quoted(pack)
	}
	s.tell("Wrote the party to %s. To bring it to another adventure, run this, with a further --pack if the scene is in a file:\n  %s", path, command)
	if problem != nil {
		s.warn("the party cannot be seated as it is written; edit the file first: %s", room.Explain(problem))
	}
	return nil
}

// trySeating starts a game's empty scene with some packs.
func trySeating(ctx context.Context, game string, packs []string) error {
	rules, _, err := scripting.Load(scripting.Options{Packs: packs})
	if err != nil {
		return err
	}
	g := engine.New(rules, engine.Options{})
	defer g.Close()
	_, err = g.Run(ctx, engine.Input{Line: "scene " + content.Ref{Pack: game, Short: game}.ID()})
	return err
}
