package engine

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"peril/engine/content"
	"peril/engine/dice"
	"peril/engine/line"
	"peril/engine/state"
	"peril/engine/words"
)

// totalField is the field of the last roll that every game has.
const totalField = "total"

func lastFields(c *content.Content) state.Fields {
	if c.LastFields.Get(totalField) != nil {
		return c.LastFields
	}
	return append(slices.Clip(c.LastFields), &state.Field{Name: totalField, Type: state.Type{Base: state.IntType}})
}

// Roll gives each die a face, and reports them under a title such as "Ada
// rolls". The roller is who, or the GM if that is nil.
func (g *Game) Roll(title string, who *state.Entity, rolled []dice.Rolled) error {
	if err := g.throw(title, who, rolled); err != nil {
		return err
	}
	g.reportRoll(title, rolled)
	return nil
}

func (g *Game) reportRoll(title string, rolled []dice.Rolled) {
	if !g.Quiet() && len(rolled) > 0 {
		rolled = slices.Clone(rolled)
		for i := range rolled {
			rolled[i].Source = words.Clean(rolled[i].Source)
		}
		g.Report(Report{Kind: RollReport, Title: title, Dice: rolled})
	}
}

// RollSum rolls dice in the usual notation, and reports the dice.
func (g *Game) RollSum(title string, e dice.Expr) (int, error) {
	rolled, total, err := e.Roll(func(rolled []dice.Rolled) error { return g.throw(title, nil, rolled) })
	if err == nil {
		g.reportRoll(title, rolled)
	}
	return total, err
}

// throw takes faces from those entered, from a person or from the generator.
// The generator moves on for every die, so that entering a face never changes
// what later dice show.
func (g *Game) throw(title string, who *state.Entity, rolled []dice.Rolled) error {
	tx := g.tx
	if len(rolled) > dice.MaxDice {
		return fmt.Errorf("that is %d dice, and one roll may have %d", len(rolled), dice.MaxDice)
	}
	if tx.probe != nil && !tx.looking {
		return tx.probe.finish(tx, nil)
	}
	var open []*dice.Rolled
	ask := tx.Asker != nil && tx.RealDice&g.sideOf(who) != 0
	for i := range rolled {
		r := &rolled[i]
		if r.Face = g.world.Random.Roll(r.Die); tx.looking {
			continue
		}
		if face, rest, ok := tx.Faces.Take(r.Die); ok {
			r.Face, tx.Faces = face, rest
		} else if ask {
			open = append(open, r)
		}
	}
	if open != nil {
		if err := g.askFaces(title, who, open); err != nil {
			return err
		}
	}
	if !tx.looking {
		tx.rolled, tx.justAnswered = append(tx.rolled, rolled...), false
	}
	return nil
}

// askFaces asks for the faces of real dice.
func (g *Game) askFaces(title string, who *state.Entity, open []*dice.Rolled) error {
	names := make([]string, len(open))
	for i, r := range open {
		names[i] = r.Die.String()
	}
	p := &Prompt{ID: "faces", GM: g.sideOf(who) == GM, Many: true, Open: true, Numeric: true, Suggestion: "auto"}
	p.Text = fmt.Sprintf("%s: what came up on %s?", title, strings.Join(names, " "))
	p.Help = "Type the faces in that order, or by size as in d10=7,4 d6=5. With auto, Peril rolls them."
	if who != nil {
		p.Who = who.Name()
	}
	return g.put(p, func(typed string) error {
		if typed == "" || strings.EqualFold(typed, p.Suggestion) {
			return nil
		}
		if !strings.Contains(typed, "=") {
			faces := strings.Fields(strings.ReplaceAll(typed, ",", " "))
			if len(faces) != len(open) {
				return fmt.Errorf("give one face for each die: %d in all, not %d", len(open), len(faces))
			}
			for i := range faces {
				faces[i] = names[i] + "=" + faces[i]
			}
			typed = strings.Join(faces, " ")
		}
		return enterFaces(typed, open)
	})
}

// enterFaces gives each die its face, or else none of them.
func enterFaces(typed string, open []*dice.Rolled) error {
	faces, err := dice.ParseFaces(typed)
	if err != nil {
		return err
	}
	shown := make([]int, len(open))
	for i, r := range open {
		var ok bool
		if shown[i], faces, ok = faces.Take(r.Die); !ok {
			return fmt.Errorf("a %s has no face yet", r.Die)
		}
	}
	if !faces.Empty() {
		return fmt.Errorf("%s is left over", faces)
	}
	for i, r := range open {
		r.Face = shown[i]
	}
	return nil
}

func poolOf(rolled []dice.Rolled) dice.Pool {
	all := make([]dice.Die, len(rolled))
	for i, r := range rolled {
		all[i] = r.Die
	}
	return dice.NewPool(all...)
}

// Random returns a number from 0 to n-1 from the game's generator. It is luck
// that nobody sees, so it never takes an entered face.
func (g *Game) Random(n uint64) uint64 { return g.world.Random.Uint64N(n) }

func (g *Game) cmdRoll(rest string) error {
	args, fiction, err := line.Words(rest)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		return errUsage("roll")
	}
	if fiction != "" {
		g.Report(Report{Kind: FictionReport, Text: fiction})
	}
	text := strings.Join(args, " ")
	fields := state.Map{{Key: "text", Value: state.Text(text)}}
	if pool, err := dice.ParsePool(text); err == nil {
		fields = fields.With("dice", state.Dice{Pool: pool})
	}
	event, err := g.emitFor(freeRollEvent, fields, func() error {
		e, err := dice.Parse(text)
		if err != nil {
			return err
		}
		total, err := g.RollSum("Roll "+e.String(), e)
		if err != nil {
			return err
		}
		g.Report(Report{Kind: InfoReport, Text: "Total " + strconv.Itoa(total), Value: total})
		g.world.Set(g.world.Entity(state.LastID), totalField, state.Int(total))
		return nil
	})
	if event != nil && event.cancelled {
		return &Refusal{errors.New(event.reason)}
	}
	return err
}
