package main

import (
	"regexp"
	"slices"
)

// subtracted matches a word such as -1, -d4 or -(d6+1).
var subtracted = regexp.MustCompile(`^-([\d(]|[dDwW][\d%fF])`)

// keepDiceFromFlags returns the program's arguments with a space before each
// word that subtracts from a roll, so that the -1 of "roll d20 -1" is no flag.
func keepDiceFromFlags(args []string) []string {
	if len(args) == 0 || args[0] != "roll" && args[0] != "odds" {
		return args
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if subtracted.MatchString(arg) {
			args[i] = " " + arg
		}
	}
	return args
}
