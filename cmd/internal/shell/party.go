package shell

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/words"
	"peril/scripting"
)

func (s *Shell) cmdParty(ctx context.Context, args []string) error {
	path, err := fileName(args)
	if err != nil {
		return err
	}
	if !strings.EqualFold(filepath.Ext(path), ".toml") {
		path += ".toml"
	}
	c := s.game.Model().Content
	if c.Game == nil || len(s.game.Model().Party()) == 0 {
		return errors.New("there is no party to write; start a scene, and add someone first")
	}
	name := freeID(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), "party", func(id string) bool {
		return slices.ContainsFunc(c.Packs, func(p *content.Pack) bool { return words.Same(p.Name, id) })
	})
	needs, problem := leastNeeds(ctx, s.game, name)
	if err := ctx.Err(); err != nil {
		return err
	}
	path, err = s.create([]string{line.Quote(path)}, func(path string) error {
		return writeNew(path, partyPack(s.game, name, needs))
	})
	if err != nil {
		return err
	}
	command := "peril play SCENE"
	for _, pack := range append(pathsOf(needs), path) {
		if strings.ContainsAny(pack, " '&()") {
			pack = `"` + pack + `"`
		}
		command += " --pack " + pack
	}
	s.tell("Wrote the party to %s. To bring it to another adventure, run this, with a further --pack if the scene is in a file:\n  %s", path, command)
	if problem != nil {
		s.warn("the party cannot be seated as it is written; edit the file first: %s", Explain(problem))
	}
	return nil
}

// freeID returns an id made from a name, which is not taken.
func freeID(name, fallback string, taken func(id string) bool) string {
	id := strings.Join(strings.FieldsFunc(strings.ReplaceAll(words.Fold(name), "'", ""), func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}), "-")
	if id == "" {
		id = fallback
	}
	free := id
	for n := 2; taken(free); n++ {
		free = fmt.Sprintf("%s-%d", id, n)
	}
	return free
}

// leastNeeds returns the packs without which g's party cannot be seated. Only the
// rules know what they will accept, so it finds out by trying. If even all of
// them will not do, it returns the active ones, and why.
func leastNeeds(ctx context.Context, g *engine.Game, name string) ([]*content.Pack, error) {
	c, carried := g.Model().Content, g.Model().Carried()
	needs := slices.DeleteFunc(slices.Clone(c.Packs), func(p *content.Pack) bool {
		return !c.IsActive(p.Name) && !slices.ContainsFunc(carried, func(id string) bool { return strings.HasPrefix(id, p.Name+":") })
	})
	if err := trySeating(ctx, g, name, needs); err != nil {
		return needs, err
	}
	for i, p := range slices.Backward(slices.Clone(needs)) { // a pack before those that it needs
		if rest := slices.Delete(slices.Clone(needs), i, i+1); p != c.Game && trySeating(ctx, g, name, rest) == nil {
			needs = rest
		}
	}
	return needs, nil
}

func trySeating(ctx context.Context, g *engine.Game, name string, needs []*content.Pack) error {
	folder, err := os.MkdirTemp("", "peril-party-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, name+".toml")
	if err := writeNew(path, partyPack(g, name, needs)); err != nil {
		return err
	}
	rules, _, err := scripting.Load(scripting.Options{Packs: append(pathsOf(needs), path)})
	if game := g.Model().Content.Game.Name; err == nil {
		_, err = engine.New(rules, engine.Options{}).Run(ctx, engine.Input{Line: "scene " + game + ":" + game})
	}
	if problem, ok := errors.AsType[*content.Problem](err); ok {
		return errors.New(problem.Msg) // its place is in a file that is gone
	}
	return err
}

// pathsOf returns where those packs are that are not bundled.
func pathsOf(packs []*content.Pack) (paths []string) {
	for _, p := range packs {
		if p.Path != "" {
			paths = append(paths, p.Path)
		}
	}
	return paths
}
