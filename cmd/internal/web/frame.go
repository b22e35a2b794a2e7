package web

import (
	"cmp"
	"context"
	"html/template"
	"maps"
	"slices"
	"strconv"
	"strings"

	"peril/cmd/internal/room"
	"peril/engine"
	"peril/engine/content"
)

// recentSteps is how many steps of the story a page holds. The rest is a link away.
const recentSteps = 12

type regions = map[string]*fragment

// A frame is every page at one version, drawn as each is first asked for.
type frame struct {
	painter    *painter
	version    int
	attendance attendance
	shared     map[engine.Audience]regions // those that are the same for all of an audience
	pages      map[string]regions          // by page and visitor
	latest     []engine.Report             // as players see it, once their shared regions are drawn
	err        error                       // the first in drawing
}

func newFrame(p *painter, version int) *frame {
	return &frame{p, version, p.table.seats.attendance(), map[engine.Audience]regions{}, map[string]regions{}, nil, nil}
}

// piece draws a part of a region.
func (f *frame) piece(name, owner string, data any) template.HTML {
	drawn, err := f.painter.draw(name, owner, data)
	if err != nil {
		f.err = cmp.Or(f.err, err)
		return ""
	}
	return drawn.HTML
}

// A canvas collects the regions of one owner: an audience, or a visitor.
type canvas struct {
	*frame
	owner   string
	regions regions
}

// put draws the region that has a template's name.
func (c canvas) put(name string, data any) {
	drawn, err := c.painter.draw(name, c.owner, data)
	if err == nil {
		c.regions[name], err = drawn, drawn.encode()
	}
	c.err = cmp.Or(c.err, err)
}

// page returns the regions of a desk's page. Each is drawn from what the room
// gives that seat, so no page is sent what it would have to hide.
func (f *frame) page(ctx context.Context, p page, d desk) (regions, error) {
	owner := string(p) + d.id
	if drawn := f.pages[owner]; drawn != nil {
		return drawn, nil
	}
	r := f.painter.table.room
	if d.choosing { // a question for their character comes first
		v, err := r.View(ctx, d.holds)
		d.choosing = err == nil && len(v.Questions) == 0
		f.painter.table.seats.update(d.id, func(v *visitor) { v.choosing = v.choosing && d.choosing })
	}
	v, err := r.View(ctx, d.seat())
	if err != nil {
		return nil, err
	}
	c := canvas{f, owner, maps.Clone(f.sharedWith(d.seat(), v))}
	switch p {
	case screenPage:
		delete(c.regions, "cast")
		links := f.painter.table.Links()
		c.put("invite", Links{Join: links.Join, Local: links.Local})
	case playerPage:
		c.drawDesk(d, v)
		c.put("sheet", c.sheetsOf(d, v))
	case gmPage:
		c.drawDesk(d, v)
		c.drawGMTools(ctx, v)
	}
	f.pages[owner] = c.regions
	return c.regions, f.err
}

// sharedWith returns the regions that are the same for all who see what a seat does.
func (f *frame) sharedWith(seat engine.Seat, v room.View) regions {
	audience, owner := engine.Everyone, "everyone"
	if seat.Sees(engine.GMOnly) {
		audience, owner = engine.GMOnly, "gm"
	} else {
		seat = engine.Onlooker()
	}
	if drawn := f.shared[audience]; drawn != nil {
		return drawn
	}
	c, members := canvas{f, owner, regions{}}, membersOf(v, f.attendance)
	c.put("theme", strings.TrimPrefix(cmp.Or(v.Accent, defaultAccent), "#"))
	c.put("seen", f.painter.seen(v.Revision))
	c.put("head", headOf(v))
	if v.Status = told(v.Status, seat); v.Outcome != content.Playing && !seat.IsGM() {
		v.Status = nil // the outcome is on show already
	}
	c.put("turn", turnOf(v, members))
	c.put("board", boardOf(v.Board, members))
	var sheets []template.HTML
	for _, s := range v.Cast {
		sheets = append(sheets, c.piece("folded-sheet", owner+s.Name, sheetOf(s)))
	}
	c.put("cast", sheets)
	c.drawStory(seat, v)
	f.shared[audience] = c.regions
	return c.regions
}

// A head is the top of every page.
type head struct {
	Game, Scene, Outcome string
	Round                int
	Gauge                *engine.Report // the board's first bar, which a phone keeps in sight
}

func headOf(v room.View) head {
	h := head{Game: cmp.Or(v.Game, "Peril"), Scene: cmp.Or(v.Scene, "No scene yet"), Round: v.Round}
	if v.Outcome != content.Playing {
		h.Outcome = v.Outcome
	}
	if i := slices.IndexFunc(v.Board, func(r engine.Report) bool { return r.Kind == engine.BarReport }); i >= 0 {
		h.Gauge = &v.Board[i]
	}
	return h
}

// A step is one entry of the story.
type step struct {
	Number  int
	Line    string // for the GM
	Reports []engine.Report
}

// latest is what has just happened, or is happening.
type latest struct {
	Reports []engine.Report
	Pending bool // the command has yet to finish
}

func (c canvas) drawStory(seat engine.Seat, v room.View) {
	var story []template.HTML
	var last, lastRoll, ending []engine.Report
	for _, e := range slices.Backward(c.painter.table.room.Log(seat, recentSteps)) {
		s := step{Number: e.Number, Reports: told(e.Reports, seat)}
		if seat.IsGM() {
			s.Line = e.Line
		}
		if len(s.Reports) == 0 && s.Line == "" {
			continue
		}
		story = append(story, c.piece("step", c.owner+strconv.Itoa(e.Number%(2*recentSteps)), s))
		if len(last) == 0 {
			last = s.Reports
		}
		if ending == nil && v.Outcome != content.Playing && has(s.Reports, engine.OutcomeReport) {
			ending = endingOf(s.Reports)
		}
		// A roll stays on show through narration, but not into another scene.
		if lastRoll == nil && (has(s.Reports, engine.RollReport) || has(s.Reports, engine.SceneReport)) {
			lastRoll = s.Reports
		}
	}
	now := latest{Reports: last}
	if lastRoll != nil && has(lastRoll, engine.RollReport) && !has(last, engine.RollReport) {
		now.Reports = slices.Concat(lastRoll, last)
	}
	now.Reports = slices.Concat(ending, slices.DeleteFunc(slices.Clone(now.Reports), func(r engine.Report) bool {
		return slices.ContainsFunc(ending, func(e engine.Report) bool { return e.Kind == r.Kind && e.Text == r.Text })
	}))
	if v.Floor != nil && len(v.Floor.Reports) > 0 {
		now = latest{told(v.Floor.Reports, seat), true}
		last = now.Reports
	}
	if !seat.IsGM() {
		c.latest = now.Reports
	}
	c.put("story", story)
	c.put("latest", now)
	c.put("announcement", last)
}

// endingOf returns the outcome of a step that ends a scene, the narration that follows
// its last roll, and any last words, such as that the adventure is over.
func endingOf(reports []engine.Report) []engine.Report {
	var outcome, narration []engine.Report
	for _, r := range reports {
		switch r.Kind {
		case engine.OutcomeReport:
			outcome = []engine.Report{r}
		case engine.SayReport:
			narration = append(narration, r)
		case engine.InfoReport:
			if outcome != nil {
				narration = append(narration, r)
			}
		case engine.RollReport:
			narration = nil
		}
	}
	return append(outcome, narration...)
}

func has(reports []engine.Report, kind engine.ReportKind) bool {
	return slices.ContainsFunc(reports, func(r engine.Report) bool { return r.Kind == kind })
}

// told returns the reports that a page shows. Tips are about typing commands, so
// only the GM's has those.
func told(reports []engine.Report, seat engine.Seat) []engine.Report {
	return slices.DeleteFunc(slices.Clone(reports), func(r engine.Report) bool {
		return r.Kind == engine.TraceReport || r.Kind == engine.TipReport && !seat.IsGM()
	})
}
