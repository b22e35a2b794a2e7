package rules

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"peril/engine"
	"peril/engine/dice"
	"peril/engine/line"
	"peril/engine/model"
	"peril/engine/state"
	"peril/engine/words"
)

// Dice rolls the dice of one command.
type Dice struct {
	Faces   dice.Faces    // those entered, and not yet used
	GMFaces dice.Faces    // likewise the GM's, in a player's command
	Rolled  []dice.Rolled // all so far
	Drawn   int           // how many of those had their faces from the generator
	Lucky   bool          // the generator has decided something, seen or not

	// Rig, if set, is given each roll before anyone sees it, and may change the
	// faces. An error calls the command off.
	Rig func([]dice.Rolled) error

	run         *Run
	free        bool // the command is a free roll, whose dice are its own seat's
	nestedRolls int  // that tables have set off
}

// ReportRoll reports dice under a title such as "Ada rolls". It returns the
// report's own copy of them, or nil if nobody is watching, so that the rules
// can go on to say what each die counts for.
func (d *Dice) ReportRoll(title string, rolled []dice.Rolled) []dice.Rolled {
	if d.run.Quiet() || len(rolled) == 0 {
		return nil
	}
	rolled = slices.Clone(rolled)
	for i := range rolled {
		rolled[i].Source = words.Clean(rolled[i].Source)
	}
	d.run.Report(engine.Report{Kind: engine.RollReport, Title: title, Dice: rolled})
	return rolled
}

// RollSum rolls dice in the usual notation, and reports the dice.
func (d *Dice) RollSum(title string, e dice.Expr) (int, error) {
	rolled, total, err := e.Roll(func(rolled []dice.Rolled) error { return d.Throw(title, nil, rolled) })
	if err == nil {
		d.ReportRoll(title, rolled)
	}
	return total, err
}

// Throw gives each die a face: one that was entered, one that a person is asked
// for, or one from the generator. The roller is who, or the GM if that is nil.
// The generator moves on for every die, so that entering a face never changes
// what later dice show.
func (d *Dice) Throw(title string, who *state.Entity, rolled []dice.Rolled) error {
	r := d.run
	if len(rolled) > dice.MaxDice {
		return fmt.Errorf("that is %d dice, and one roll may have %d", len(rolled), dice.MaxDice)
	}
	for i := range rolled {
		rolled[i].Face = r.Model.World.Random.Roll(rolled[i].Die)
	}
	if r.locked != nil || len(rolled) == 0 {
		return nil
	}
	if len(d.Rolled) == 0 {
		if err := d.beforeFirst(); err != nil {
			return r.Halt(err)
		}
	}
	for i := 0; i < len(rolled) && !r.Input.Replay.Empty(); i++ {
		if face, rest, ok := r.Input.Replay.Take(rolled[i].Die); ok {
			rolled[i].Face, r.Input.Replay = face, rest
		}
	}
	if d.Rig != nil {
		if err := d.Rig(rolled); err != nil {
			return r.Halt(err)
		}
	}
	drawn, err := d.useRealFaces(title, who, rolled)
	if err != nil {
		return err
	}
	d.Rolled, d.Drawn, d.Lucky = append(d.Rolled, rolled...), d.Drawn+drawn, true
	r.Questions.Done()
	return nil
}

// beforeFirst gives the host its last chance to stop the command.
func (d *Dice) beforeFirst() error {
	r := d.run
	if r.Input.Review != nil && r.Commands.ActorQuestion(r.Questions.top.Command) != nil {
		if err := r.Input.Review(); err != nil {
			return err
		}
	}
	if r.Input.BeforeDice != nil {
		return r.Input.BeforeDice()
	}
	return nil
}

// useRealFaces replaces faces with those of real dice, and returns how many it did
// not. In a player's command, each seat's entered faces serve only its own rolls.
func (d *Dice) useRealFaces(title string, who *state.Entity, rolled []dice.Rolled) (left int, err error) {
	in := &d.run.Input
	if in.Asker == nil && d.Faces.Empty() && d.GMFaces.Empty() {
		return len(rolled), nil
	}
	roller := d.run.SeatOf(who)
	if d.free && !in.Seat.IsGM() {
		roller = in.Seat
	}
	var open []*dice.Rolled
	faces := &d.Faces
	if !in.Seat.SpeaksFor(roller) {
		faces = &d.GMFaces
	}
	for i := range rolled {
		if face, rest, ok := faces.Take(rolled[i].Die); ok {
			rolled[i].Face, *faces = face, rest
		} else {
			open = append(open, &rolled[i])
		}
	}
	if open == nil || in.Asker == nil || in.RealDice == nil || !in.RealDice(roller) {
		return len(open), nil
	}
	return d.askFaces(title, who, roller, open)
}

// askFaces asks for the faces of real dice, and returns how many are left to Peril.
func (d *Dice) askFaces(title string, who *state.Entity, roller engine.Seat, open []*dice.Rolled) (left int, err error) {
	names := make([]string, len(open))
	for i, r := range open {
		names[i] = r.Die.String()
	}
	p := &engine.Prompt{ID: engine.FacesQuestion, For: roller, Many: true, Open: true, Numeric: true, Suggestion: "auto"}
	for _, r := range open {
		p.Dice = append(p.Dice, r.Die)
	}
	p.Text = fmt.Sprintf("%s: what came up on %s?", title, strings.Join(names, " "))
	p.Help = "Type the faces in that order, or by size as in d10=7,4 d6=5. With auto, Peril rolls them."
	if who != nil {
		p.Who = who.Name()
	}
	err = d.run.Questions.put(p, func(typed string) (string, error) {
		if typed == "" || strings.EqualFold(typed, p.Suggestion) {
			left = len(open)
			return p.Suggestion, nil
		}
		if !strings.Contains(typed, "=") {
			faces := strings.Fields(strings.ReplaceAll(typed, ",", " "))
			if len(faces) != len(open) {
				return "", fmt.Errorf("give one face for each die: %d in all, not %d", len(open), len(faces))
			}
			for i := range faces {
				faces[i] = names[i] + "=" + faces[i]
			}
			typed = strings.Join(faces, " ")
		}
		return typed, enterFaces(typed, open)
	})
	return left, err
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

// CheckFaces refuses entered faces that a command which rolled has left over.
func (d *Dice) CheckFaces() error {
	if len(d.Rolled) == 0 || d.Faces.Empty() {
		return nil
	}
	all := make([]dice.Die, len(d.Rolled))
	for i, r := range d.Rolled {
		all[i] = r.Die
	}
	left := d.Faces
	d.Faces = dice.Faces{}
	return d.run.Forgive(engine.Refuse("the entered dice %s were not rolled; enter only the dice that the command rolls, which were %s", left, dice.NewPool(all...)))
}

// Random returns a number from 0 to n-1 from the game's generator. It is luck
// that nobody sees, so it never takes an entered face.
func (d *Dice) Random(n uint64) uint64 {
	d.Lucky = d.Lucky || d.run.locked == nil
	return d.run.Model.World.Random.Uint64N(n)
}

// FreeRoll is the roll command.
func FreeRoll(r *Run, l line.Line) error {
	d, args := &r.Dice, l.Args
	l.Args, d.free = nil, r.Typed()
	if err := r.Questions.Read(l, nil); err != nil {
		return err
	}
	if len(args) == 0 {
		return r.ErrUsage()
	}
	text := strings.Join(args, " ")
	fields := state.Map{{Key: "text", Value: state.Text(text)}}
	if pool, err := dice.ParsePool(text); err == nil {
		fields = fields.With("dice", state.Dice{Pool: pool})
	}
	event, err := r.Events.Core(FreeRollEvent, fields, func() error {
		e, err := dice.Parse(text)
		if err != nil {
			return err
		}
		total, err := d.RollSum("Roll "+e.String(), e)
		if err != nil {
			return err
		}
		r.Report(engine.Report{Kind: engine.InfoReport, Text: "Total " + strconv.Itoa(total), Value: total})
		r.Model.World.Set(r.Model.World.Entity(state.LastID), model.TotalField, state.Int(total))
		return nil
	})
	if reason, cancelled := event.Cancelled(); cancelled {
		return &engine.Refusal{Err: errors.New(reason)}
	}
	return err
}
