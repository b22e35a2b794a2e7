package builtin

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"peril/engine"
	"peril/engine/line"
	"peril/engine/rules"
	"peril/engine/state"
)

func get(r *rules.Run, l line.Line) error {
	args, err := r.Arguments(l, 1, 1)
	if err != nil {
		return err
	}
	target, err := r.Fields.Locate(args[0])
	if err == nil {
		r.Report(engine.Report{Kind: engine.ValueReport, Text: r.Model.Format(target.Value), Secret: target.Audience() == engine.GMOnly})
	}
	return err
}

func set(r *rules.Run, l line.Line) error {
	args, err := r.StoryArguments(l, 2, math.MaxInt)
	if err != nil {
		return err
	}
	path, value := args[0], strings.Join(args[1:], " ")
	target, err := r.Fields.Locate(path)
	if err != nil {
		return err
	}
	switch _, isNumber := target.Number(); {
	case strings.HasPrefix(value, "+=") || strings.HasPrefix(value, "-="):
		by, err := strconv.ParseInt(value[:1]+strings.TrimSpace(value[2:]), 10, 32)
		if err != nil {
			return fmt.Errorf("%s takes a whole number, as in %[1]s 2", value[:2])
		}
		return target.Shift(int(by))
	case strings.HasPrefix(value, "+") && (target.Type.Base == state.IntType || isNumber && target.Value != nil):
		return fmt.Errorf("to add to it, write set %s += %s; to replace it, leave out the sign", path, value[1:])
	}
	return target.Assign(value)
}

func expect(r *rules.Run, l line.Line) error {
	args, err := r.Arguments(l, 2, math.MaxInt)
	if err != nil {
		return err
	}
	path, value := args[0], strings.Join(args[1:], " ")
	target, err := r.Fields.Locate(path)
	if err != nil {
		return err
	}
	ok, err := target.Holds(value)
	if ok {
		return nil
	}
	unmet := &engine.Unmet{Path: path, Want: value, Got: r.Model.Format(target.Value)}
	if err != nil {
		return fmt.Errorf("%w: %v", unmet, err)
	}
	return unmet
}
