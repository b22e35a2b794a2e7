package export

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"peril/engine"
	"peril/engine/words"
)

// eveningGap is the shortest pause that ends an evening's play.
const eveningGap = 6 * time.Hour

// eveningsOf returns the evening of each step, counted from 1. A step with no
// time goes with the one before, so those of an older save are one evening.
func eveningsOf(steps []*engine.Step) []int {
	evenings, evening := make([]int, len(steps)), 0
	var latest time.Time
	for i, step := range steps {
		if i == 0 || step.Time.Sub(latest) >= eveningGap {
			evening++
		}
		if evenings[i] = evening; step.Time.After(latest) {
			latest = step.Time
		}
	}
	return evenings
}

// choose returns the entries of the scene and the evening that o names. If they
// start partway through a scene, its heading is repeated.
func choose(all []entry, o Options) ([]entry, error) {
	scenes := slices.DeleteFunc(slices.Clone(all), func(e entry) bool { return e.Kind != engine.SceneReport })
	scene, err := findScene(scenes, o.Scene)
	if err != nil {
		return nil, err
	}
	evening, err := findEvening(all, o.Evening)
	if err != nil {
		return nil, err
	}
	chosen := slices.DeleteFunc(all, func(e entry) bool {
		return scene > 0 && e.scene != scene || evening > 0 && e.evening != evening
	})
	if len(chosen) == 0 && scene > 0 {
		return nil, fmt.Errorf("none of scene %d was played on that evening; give only the scene, or only the evening", scene)
	}
	if len(chosen) > 0 && chosen[0].Kind != engine.SceneReport {
		if i := slices.IndexFunc(scenes, func(e entry) bool { return e.scene == chosen[0].scene }); i >= 0 {
			scenes[i].Text += " (continued)"
			chosen = slices.Insert(chosen, 0, scenes[i])
		}
	}
	return chosen, nil
}

// number reads "last", or a number from 1 to last.
func number(typed string, last int) (n int, ok bool) {
	n, _ = strconv.Atoi(typed) // 0 if it is no number
	if strings.EqualFold(typed, "last") {
		n = last
	}
	return n, 1 <= n && n <= last
}

// findScene returns the number of the scene that was typed, or 0 if none was.
func findScene(scenes []entry, typed string) (int, error) {
	if typed == "" {
		return 0, nil
	}
	if n, ok := number(typed, len(scenes)); ok {
		return scenes[n-1].scene, nil
	}
	spaced := func(name string) string { return strings.ReplaceAll(name, "-", " ") } // as in doctor-noon
	switch found := words.Match(spaced(typed), scenes, func(e entry) string { return spaced(e.Text) }); {
	case len(found) == 1:
		return found[0].scene, nil
	case len(found) > 1:
		return 0, fmt.Errorf("%q could be more than one scene; give its number: %s", typed, numbered(found))
	case len(scenes) == 0:
		return 0, fmt.Errorf("there is no scene %q, as this game has not started one", typed)
	}
	return 0, fmt.Errorf("this game has no scene %q; give a number, a name or last: %s", typed, numbered(scenes))
}

func numbered(scenes []entry) string {
	names := make([]string, len(scenes))
	for i, e := range scenes {
		names[i] = fmt.Sprintf("%d (%s)", e.scene, e.Text)
	}
	return words.List("or", names)
}

// findEvening returns the number of the evening that was typed, or 0 if none
// was. It counts only evenings with something to tell, so a day on which the GM
// just wrote notes is not one.
func findEvening(all []entry, typed string) (int, error) {
	if typed == "" {
		return 0, nil
	}
	var evenings []int
	for _, e := range all {
		if !isBookkeeping(e) && !slices.Contains(evenings, e.evening) {
			evenings = append(evenings, e.evening)
		}
	}
	if n, ok := number(typed, len(evenings)); ok {
		return evenings[n-1], nil
	}
	return 0, fmt.Errorf("there is no evening %q; give last or a number, of which this game has %d (a pause of %.0f hours starts a new one)",
		typed, len(evenings), eveningGap.Hours())
}
