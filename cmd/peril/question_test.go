//go:build linux || darwin

package main

import "testing"

func TestACommandIsNotTakenForAName(t *testing.T) {
	t.Parallel()
	s := startAtTerminal(t, t.TempDir(), "peril", "play", "tutorial")
	s.see(prompt)
	s.enter("add complication\r", `name \[.*\]> `)
	s.enter("attack tin brute heart battle\r", `looks like a command.*name \[.*\]> `)
	s.enter("Attack Drones\r", `New complication: Attack Drones.*`+prompt)
	s.enter("add complication\r", `name \[.*\]> `)
	s.enter(`"next door"`+"\r", `New complication: next door.*`+prompt)
}
