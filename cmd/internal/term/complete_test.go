package term

import (
	"slices"
	"strings"
	"testing"
)

func TestComplete(t *testing.T) {
	names := []string{"Rex", "renée", "Quantum Time-Bomb", "Quantum Tide", "Robot Swarm", "O'Neil", "Dr. Who Jr."}
	candidates := func(before, stem string) []string {
		switch before + "|" + stem {
		case "|":
			return []string{"act", "add", "attack"}
		case "attack |", "attack rex |helpers=", "attack rex |helpers=O'Neil,", `attack "Robot Swarm" |`:
			return names
		case "attack rex |":
			return []string{"helpers=", "stunt"}
		case "get |":
			return []string{"Robot Swarm.", "scene."}
		case `get |"Robot Swarm".`:
			return []string{"pool"}
		}
		return nil
	}
	for _, c := range []struct{ typed, want, choices string }{
		{"at", "attack ", ""},
		{"a", "a", "act|add|attack"},
		{"zz", "zz", ""},
		{"attack RENE", "attack renée ", ""},
		{"attack re", "attack re", "Rex|renée"},
		{"attack swa", `attack "Robot Swarm" `, ""},
		{"attack ti", "attack ti", "Quantum Time-Bomb|Quantum Tide"},
		{"attack qu", `attack "Quantum Ti`, ""},
		{`attack "Quantum Ti`, `attack "Quantum Ti`, "Quantum Time-Bomb|Quantum Tide"},
		{`attack “quantum tim`, `attack "Quantum Time-Bomb" `, ""},
		{`attack "nobody at`, `attack "nobody at`, ""},
		{"attack quantum-tid", `attack "Quantum Tide" `, ""},
		{"attack o’n", "attack O'Neil ", ""},
		{"attack who", `attack "Dr. Who Jr." `, ""},
		{`attack "Robot Swarm" rex`, `attack "Robot Swarm" Rex `, ""},
		{"attack rex he", "attack rex helpers=", ""},
		{"attack rex helpers=O'Neil,rob", `attack rex helpers=O'Neil,"Robot Swarm" `, ""},
		{"get sw", `get "Robot Swarm".`, ""},
		{`get "Robot Swarm".p`, `get "Robot Swarm".pool`, ""},
	} {
		got, choices := complete(c.typed, candidates)
		if got != c.want || strings.Join(choices, "|") != c.choices {
			t.Errorf("%q gave %q and %q, want %q and %q", c.typed, got, choices, c.want, c.choices)
		}
	}
	if _, choices := complete("attack ", candidates); !slices.Equal(choices, names) {
		t.Errorf("with nothing typed, the choices are %q", choices)
	}
}
