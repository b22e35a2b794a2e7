package scripting

import (
	lua "github.com/yuin/gopher-lua"

	"peril/engine/state"
	"peril/engine/words"
)

// A lexicon remembers short text as Lua holds it and as the game keeps it. Making
// either allocates, and rules pass the same few words to and fro all the time.
type lexicon map[string]word

// A word is one text in both forms.
type word struct {
	lua   lua.LValue
	saved state.Value
}

func (l lexicon) word(s string) word {
	const longest, most = 40, 2000
	w, known := l[s]
	if known {
		return w
	}
	if len(l) == most {
		clear(l)
	}
	if w = (word{lua.LString(s), state.Text(words.Clean(s))}); len(s) <= longest {
		l[s] = w
	}
	return w
}
