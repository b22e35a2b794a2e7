package importer

import (
	"fmt"
	"slices"
	"strings"

	"peril/engine/dice"
	"peril/engine/state"
	"peril/engine/table"
	"peril/engine/words"
	"peril/scripting"
)

var (
	// rollAgain matches a cell that only says to roll again, and captures how often.
	rollAgain = pattern(`(?i)^(?:re-?)?roll(?: again)?(?: on (?:this|the) table)?(?: (twice|thrice|(?:two|three|2|3)(?: more)? times))?` +
		`(?: more| again)?(?: on (?:this|the) table)?(?:,? \(?(?:and )?(?:combin|ignor|re-?roll|us(?:e|ing) both|tak(?:e|ing) both|apply)[^.]{0,60})?[.!]?$`)

	// cellDice captures Foundry's inline rolls, or else dice as people write them.
	cellDice = pattern(`\[\[(?:/r(?:oll)? )?([^\[\]#]+)(?:#[^\[\]]*)?\]\](?:\{[^{}]*\})?|\b(\d*[dDW]\d+(?: ?[-+*x×] ?\d+\b)*)`)

	// counted matches what follows dice that say how many there are of something,
	// and rating what follows dice that are to be rolled later.
	counted = pattern(`^ ?\pL`)
	rating  = pattern(`(?i)^ (?:\w+ )?(?:damage|dmg)\b|^ (?:die|dice|to|on|for|per|each|or|and|at|against|when|if|table|roll)\b|^\pL{3}|^[x×]`)

	braces = strings.NewReplacer("{", "{{", "}", "}}")
)

// A cellWriter turns the cells of one table into its entries.
type cellWriter struct {
	find    *scripting.Finding
	columns []string
	literal bool // "roll twice" is only words

	rolled, unrolled []string // the dice in its cells
	rollAgain        int      // how many rows do
}

// row returns the value of a row: its one entry, or one for each column.
func (w *cellWriter) row(cells []string) state.Value {
	entries := make([]state.Value, len(w.columns))
	again := w.furtherRolls(cells)
	for i := range entries {
		switch {
		case again != "":
			entries[i] = state.Text(again)
		case i >= len(cells) || isBlank(cells[i]):
			entries[i] = state.List{}
		default:
			entries[i] = state.Text(w.entry(cells[i]))
		}
	}
	if len(entries) == 1 {
		if _, empty := entries[0].(state.List); empty {
			return state.Text("—") // [] would remove the row
		}
		return entries[0]
	}
	var row state.Map
	for i, entry := range entries {
		row = append(row, state.Pair{Key: w.columns[i], Value: entry})
	}
	return row
}

func isBlank(cell string) bool { return strings.Trim(cell, "-–—") == "" }

// furtherRolls returns the entry for a row that says only to roll again, or "".
func (w *cellWriter) furtherRolls(cells []string) string {
	cells = slices.Compact(slices.DeleteFunc(slices.Clone(cells), isBlank))
	if len(cells) != 1 || w.literal || words.Same(cells[0], "roll") {
		return ""
	}
	match := rollAgain().FindStringSubmatch(cells[0])
	if match == nil {
		return ""
	}
	w.rollAgain++
	times := 1
	if often := strings.ToLower(match[1]); strings.HasPrefix(often, "thr") || strings.HasPrefix(often, "3") {
		times = 3
	} else if often != "" {
		times = 2
	}
	return words.List("and", slices.Repeat([]string{"{" + w.find.ID + "}"}, times))
}

// entry returns a cell with braces round the dice that are a quantity, such as
// "2d6 wolves". All else stays text: its own braces, and "a sword (1d8)".
func (w *cellWriter) entry(cell string) string {
	var b strings.Builder
	done := 0
	for _, at := range cellDice().FindAllStringSubmatchIndex(cell, -1) {
		start, end, inline := at[0], at[1], at[2] >= 0
		notation := cell[start:end]
		if inline {
			notation = strings.TrimSpace(cell[at[2]:at[3]])
		}
		_, err := dice.Parse(notation)
		if err != nil || !(table.Ref{Table: notation}).IsDice() || !inline && !isQuantity(cell[:start], notation, cell[end:]) {
			w.unrolled = append(w.unrolled, notation)
			continue
		}
		b.WriteString(braces.Replace(cell[done:start]) + "{" + notation + "}")
		w.rolled, done = append(w.rolled, notation), end
	}
	return b.String() + braces.Replace(cell[done:])
}

func isQuantity(before, notation, after string) bool {
	const context = 30 // bytes, which are enough to tell
	before, after = strings.ToLower(before[max(len(before)-context, 0):]), after[:min(len(after), context)]
	for _, word := range []string{"(", "{", "+", "-", "roll ", " a ", "deals ", "+ "} {
		if strings.HasSuffix(" "+before, word) {
			return false
		}
	}
	if before == "" && after == "" {
		return true
	}
	return (before == "" || isDigit(notation[0])) && counted().MatchString(after) && !rating().MatchString(after)
}

func (w *cellWriter) enforced() (notes []string) {
	if w.rolled != nil {
		notes = append(notes, "dice in its rows are rolled: "+examples(w.rolled))
	}
	if w.rollAgain > 0 {
		notes = append(notes, "rolling again, in "+words.Count(w.rollAgain, "row"))
	}
	return notes
}

func (w *cellWriter) kept() []string {
	if w.unrolled == nil {
		return nil
	}
	return []string{"dice that do not say how many of something: " + examples(w.unrolled) + " (put braces round any that should be rolled)"}
}

// examples lists the first few of some texts.
func examples(texts []string) string {
	const most = 5
	if len(texts) > most {
		texts = append(texts[:most:most], fmt.Sprintf("%d more", len(texts)-most))
	}
	return words.List("and", texts)
}
