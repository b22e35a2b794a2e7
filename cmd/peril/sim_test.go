//go:build linux || darwin

package main

import "testing"

func TestCtrlCEndsASimulationWithWhatItHas(t *testing.T) {
	t.Parallel()
	const progress, report = `Simulating.* 0%`, `(?s)Won:.*Stopped early: this is what \d+ runs came to`
	s := startAtTerminal(t, t.TempDir(), "peril", "sim", "tutorial", "--runs", "10000000", "--jobs", "1")
	s.see(progress)
	s.enter(ctrlC, report)
	s.leave(0)

	s = startAtTerminal(t, t.TempDir(), "peril", "play", "tutorial")
	s.see(prompt)
	s.enter("sim 10000000\r", progress)
	s.enter(ctrlC, report+`.*`+prompt)
	s.send("quit\r")
	s.leave(0)
}
