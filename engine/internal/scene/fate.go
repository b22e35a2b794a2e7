package scene

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"peril/engine/content"
	"peril/engine/model"
	"peril/engine/rules"
	"peril/engine/state"
)

// A trigger's fate is what has become of it, once it is no longer waiting.
const (
	fired   = "fired"
	skipped = "skipped"
)

// printsField holds a fingerprint of each trigger that has a fate and no name, by
// its number. An edit to the scene can change the number, and this finds it again.
const printsField = model.Own + "trigger-prints"

func triggers(m *model.Model) []*content.Trigger {
	if scene := m.SceneDef(); scene != nil {
		return scene.When
	}
	return nil
}

func fateOf(m *model.Model, t *content.Trigger) state.Value {
	fates, _ := m.Scene().Get(model.TriggersField).(state.Map)
	return fates.Get(t.Name)
}

// setFate records a fate or, with nil, puts a trigger back to waiting.
func setFate(r *rules.Run, t *content.Trigger, fate state.Value) {
	fates, _ := r.Model.Scene().Get(model.TriggersField).(state.Map)
	set(r, model.TriggersField, fates.With(t.Name, fate))
}

// rearm puts some of the triggers that have fired back to waiting.
func rearm(r *rules.Run, which func(*content.Trigger) bool) {
	for _, t := range triggers(r.Model) {
		if t.Every != "" && fateOf(r.Model, t) == state.Text(fired) && which(t) {
			setFate(r, t, nil)
		}
	}
}

// A fingerprint is a sum of what a trigger waits for, and one of what it does.
type fingerprint struct{ when, does string }

func printOf(t *content.Trigger) fingerprint {
	does := t.Ask
	for _, l := range model.TriggerLines(t) {
		does += "\n" + l.Text
	}
	sum := func(text string) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(text))) }
	return fingerprint{sum(Condition(t)), sum(does)}
}

func isNumbered(name string) bool { return name[0] <= '9' && strings.Trim(name, "0123456789") == "" }

// FollowEdits moves the fates of triggers that have no name to the numbers that
// those triggers have now, and notes how to know them again.
func FollowEdits(r *rules.Run) {
	if r.Tally != nil {
		return
	}
	scene, all := r.Model.Scene(), triggers(r.Model)
	fates, _ := scene.Get(model.TriggersField).(state.Map)
	if all == nil || !slices.ContainsFunc(fates, func(p state.Pair) bool { return isNumbered(p.Key) }) {
		return
	}
	prints, _ := scene.Get(printsField).(state.Map)
	now := map[string]*content.Trigger{} // by the number that it had
	for _, same := range []func(was, is fingerprint) bool{
		func(was, is fingerprint) bool { return was == is },
		func(was, is fingerprint) bool { return was.does == is.does },
		func(was, is fingerprint) bool { return was.when == is.when },
	} {
		for _, p := range prints {
			when, does, _ := strings.Cut(p.Value.String(), " ")
			// Twins keep their places, so look first where it was.
			place, _ := strconv.Atoi(p.Key)
			for _, t := range slices.Concat(all[min(place-1, len(all)):], all) {
				if now[p.Key] == nil && !isTaken(now, t) && (isNumbered(t.Name) || fates.Get(t.Name) == nil) && same(fingerprint{when, does}, printOf(t)) {
					now[p.Key] = t
				}
			}
		}
	}
	moved, newPrints := state.Map{}, state.Map{}
	for _, p := range fates {
		if t := now[p.Key]; t != nil {
			moved = moved.With(t.Name, p.Value)
		} else if prints.Get(p.Key) == nil && moved.Get(p.Key) == nil {
			moved = moved.With(p.Key, p.Value)
		}
	}
	for _, t := range all {
		if isNumbered(t.Name) && moved.Get(t.Name) != nil {
			newPrints = newPrints.With(t.Name, state.Text(printOf(t).when+" "+printOf(t).does))
		}
	}
	set(r, model.TriggersField, moved)
	set(r, printsField, newPrints)
}

func isTaken(by map[string]*content.Trigger, t *content.Trigger) bool {
	for _, other := range by {
		if other == t {
			return true
		}
	}
	return false
}
