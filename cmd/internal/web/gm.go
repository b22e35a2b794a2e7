package web

import (
	"context"
	"strings"

	"peril/cmd/internal/room"
	"peril/engine"
	"peril/engine/line"
	"peril/engine/save"
)

// roster is the GM's list of who is at the table.
type roster struct {
	Members  []member
	Watching int
}

// plans are what the GM may set going, as of one revision of the game.
type plans struct {
	seen     string
	triggers []trigger
	scenes   []engine.Move // the others of this game
}

// A trigger is a row of the GM's list of them.
type trigger struct {
	Name, State, When, Does string
	Waiting                 bool
}

func (c canvas) drawGMTools(ctx context.Context, v room.View) {
	p := c.painter
	if seen := p.seen(v.Revision); seen != p.plans.seen {
		p.plans = plans{seen, triggersOf(ctx, p.table.room), scenesOf(p.table.room)}
	}
	links := p.table.Links()
	c.put("roster", roster{membersOf(v, c.attendance), c.attendance.watching})
	c.put("links", Links{Join: links.Join, Screen: links.Screen, Others: links.Others})
	c.put("triggers", p.plans.triggers)
	c.put("scenes", p.plans.scenes)
}

func triggersOf(ctx context.Context, r *room.Room) (triggers []trigger) {
	reports, _ := r.Look(ctx, engine.Seat{}, "trigger list") // before the first scene there are none
	for _, list := range reports {
		for _, row := range list.Rows {
			if len(row) >= 4 {
				triggers = append(triggers, trigger{row[0], row[1], row[2], row[3], strings.HasPrefix(row[1], "waiting")})
			}
		}
	}
	return triggers
}

func scenesOf(r *room.Room) (scenes []engine.Move) {
	_ = r.Read(func(g *engine.Game, _ *save.History) error {
		m := g.Model()
		now := m.SceneDef()
		for _, s := range m.Content.Scenes.All() {
			if now == nil || s.Game == now.Game && s != now {
				scenes = append(scenes, engine.Move{Command: s.Name, Help: s.About, Line: commandFor("scene", s.ID())})
			}
		}
		return nil
	})
	return scenes
}

// commandFor returns the line that gives a command about one name.
func commandFor(command, name string) string { return command + " " + line.Quote(name) }
