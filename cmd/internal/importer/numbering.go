package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"peril/engine/dice"
	"peril/engine/table"
	"peril/scripting"
)

// titleDice matches the dice that a title or a header names, with the words and
// brackets that go with them.
var titleDice = pattern(`(?i)(?:^|[\s(\[])(?:roll (?:an? |on )?)?(\d{0,2}[dw](?:\d+|%)(?: ?[-+] ?\d+\b)?)(?: roll)?(?:$|[\s)\].:,]+)`)

// cutDice returns a title without the dice that it names, and those dice.
func cutDice(title string) (rest, notation string) {
	at := titleDice().FindStringSubmatchIndex(title)
	if at != nil {
		title, notation = title[:at[0]]+" "+title[at[1]:], title[at[2]:at[3]]
	}
	return strings.Trim(oneLine(title), " :-–—"), notation
}

// A numbering is dice, and rows that cover each of their totals exactly once.
type numbering struct {
	dice    string
	rows    []numberedRow
	dropped []int // the rows whose numbers all belong to others
}

type numberedRow struct {
	key   string
	index int // among the grid's rows, or -1 for one that fills a gap
}

// A claim is some numbers that belong to a row.
type claim struct {
	table.Span
	index int
}

// number settles a table's dice and keys, from those that its source gives, if it
// gives any. Whatever it has to change is added to the find's assumptions.
func number(find *scripting.Finding, keys []string, written string, count int) numbering {
	assume := func(format string, args ...any) { find.Assumed = append(find.Assumed, fmt.Sprintf(format, args...)) }
	stated, err := dice.Parse(written)
	if written != "" && err != nil {
		assume("the dice %.40q are left out, as Peril cannot read them", written)
	}
	low, high := stated.Range()
	if keys == nil {
		keys = keysFor(stated, count)
	}
	claims := readClaims(keys, !stated.Empty() && low <= 0)
	kept, overlaps := separate(claims)
	for _, overlap := range overlaps {
		assume("two rows are given for %s; the one that starts lower has it", overlap)
	}
	all := table.Span{From: kept[0].From, To: kept[len(kept)-1].To}

	chosen := stated
	switch fits := func(e dice.Expr) bool { return !e.Empty() && len(problems(e, kept)) == 0 }; {
	case fits(stated):
	case !stated.Empty() && low <= all.From && all.To <= high && !(low == 1 && all.From == 1 && isOneDie(stated)) && fitsOnceFilled(stated, kept):
	default:
		chosen = diceFor(all, kept)
		if !stated.Empty() {
			assume("the dice are given as %s, but the rows cover %s; it rolls %v", written, all, chosen)
		} else if all.From != 1 || all.To == table.Open {
			assume("no dice are given, and the rows cover %s; it rolls %v", all, chosen)
		}
	}
	n := numbering{dice: chosen.String()}
	n.rows, n.dropped = rowsOf(withGapsFilled(chosen, kept), keys)
	return n
}

// fitsOnceFilled reports whether dice would fit the rows if their gaps were filled.
func fitsOnceFilled(e dice.Expr, claims []claim) bool {
	return len(problems(e, withGapsFilled(e, claims))) == 0
}

func isOneDie(e dice.Expr) bool {
	pool, ok := e.Pool()
	return ok && pool.Len() == 1
}

// keysFor numbers rows that have no keys: by the totals of their dice if there
// are as many, or else from 1.
func keysFor(e dice.Expr, count int) []string {
	low, high := e.Range()
	if e.Empty() || high-low+1 != count {
		low = 1
	}
	keys := make([]string, count)
	for i := range keys {
		keys[i] = strconv.Itoa(low + i)
	}
	return keys
}

// readClaims returns the numbers of each key, from the lowest. As on a real die,
// a last row of 0 after 9 is 10, and 00 is 100 unless it comes first.
func readClaims(keys []string, fromZero bool) (claims []claim) {
	for i, key := range keys {
		spans, _ := table.ParseKey(keyText(key), fromZero || i == 0)
		if key == "0" && i > 0 && i == len(keys)-1 && claims[len(claims)-1].To == 9 {
			spans = []table.Span{{From: 10, To: 10}}
		}
		for _, span := range spans {
			claims = append(claims, claim{span, i})
		}
	}
	slices.SortStableFunc(claims, func(a, b claim) int { return cmp.Compare(a.From, b.From) })
	return claims
}

// separate gives each number to the first of the sorted claims that has it.
func separate(claims []claim) (kept []claim, overlaps []table.Span) {
	for _, c := range claims {
		if len(kept) > 0 {
			end := kept[len(kept)-1].To
			if c.From <= end {
				overlaps = append(overlaps, table.Span{From: c.From, To: min(c.To, end)})
			}
			if c.To <= end {
				continue
			}
			c.From = max(c.From, end+1)
		}
		kept = append(kept, c)
	}
	return kept, overlaps
}

func problems(e dice.Expr, claims []claim) []table.Problem {
	t := table.Table{Dice: e}
	for _, c := range claims {
		t.Rows = append(t.Rows, table.Row{Span: c.Span, Cells: make([]table.Cell, 1)})
	}
	return t.Check()
}

// diceFor returns the dice that people would roll for rows that cover all: digit
// dice, several dice for 2-12 or 3-18, or else one die.
func diceFor(all table.Span, claims []claim) dice.Expr {
	if all.To == table.Open {
		all.To = claims[len(claims)-1].From
	}
	var usual []string
	if all == (table.Span{From: 11, To: 66}) || all == (table.Span{From: 111, To: 666}) {
		usual = append(usual, fmt.Sprint("d", all.To))
	}
	if 2 <= all.From && all.From <= 4 && all.To%all.From == 0 && slices.Contains([]int{4, 6, 8, 10, 12, 20}, all.To/all.From) {
		usual = append(usual, fmt.Sprintf("%dd%d", all.From, all.To/all.From))
	}
	for _, notation := range usual {
		if e, _ := dice.Parse(notation); fitsOnceFilled(e, claims) {
			return e
		}
	}
	e, _ := dice.Parse(fmt.Sprintf("%v%+d", dice.Die(all.To-all.From+1), all.From-1))
	return e // with no dice if the rows are past any die: such a table is read by a number
}

// withGapsFilled adds a claim with no row for each run of totals that has none.
func withGapsFilled(e dice.Expr, claims []claim) (whole []claim) {
	low, high := e.Range()
	if e.Empty() {
		low, high = claims[0].From, claims[0].From
	}
	digits := e.String() == "d66" || e.String() == "d666"
	fill := func(from, to int) {
		for digits && from <= to && strings.ContainsAny(strconv.Itoa(from), "0789") {
			from++
		}
		if from <= to {
			whole = append(whole, claim{table.Span{From: from, To: to}, -1})
		}
	}
	next := low
	for _, c := range claims {
		fill(next, c.From-1)
		if whole = append(whole, c); c.To == table.Open {
			return whole
		}
		next = c.To + 1
	}
	fill(next, high)
	return whole
}

// rowsOf gathers each row's numbers into its key.
func rowsOf(claims []claim, keys []string) (rows []numberedRow, dropped []int) {
	spans := make([][]string, len(keys))
	for _, c := range claims {
		if c.index < 0 || spans[c.index] == nil {
			rows = append(rows, numberedRow{c.String(), c.index})
		}
		if c.index >= 0 {
			spans[c.index] = append(spans[c.index], c.String())
		}
	}
	for i, r := range rows {
		if r.index >= 0 {
			rows[i].key = strings.Join(spans[r.index], ", ")
		}
	}
	for index := range keys {
		if spans[index] == nil {
			dropped = append(dropped, index)
		}
	}
	return rows, dropped
}
