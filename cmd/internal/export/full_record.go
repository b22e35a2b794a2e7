package export

import (
	"strings"

	"peril/engine"
)

// record lays out every entry as it was reported. What follows from a roll is
// listed under it.
func record(entries []entry) (blocks []block) {
	rollStep := -1 // the step of the roll that items go under
	for _, e := range entries {
		if b, ok := proseBlock(e.Report); ok {
			blocks, rollStep = append(blocks, b), -1
			continue
		}
		item := resultLine{Text: oneLine(e.Text), Nested: e.step == rollStep}
		switch e.Kind {
		case engine.TableReport:
			blocks, rollStep = append(blocks, table(e.Report)), -1
			continue
		case engine.RollReport:
			item, rollStep = resultLine{Lead: label(e.Title), Text: everyDie(e.Report)}, e.step
		case engine.ItemReport:
			item.Lead, item.Text = label(e.Title), oneLine(afterTitle(e.Report))
		}
		if len(blocks) == 0 || blocks[len(blocks)-1].Kind != listBlock {
			blocks = append(blocks, block{Kind: listBlock})
		}
		list := &blocks[len(blocks)-1]
		list.Lines = append(list.Lines, item)
	}
	return blocks
}

func label(title string) string {
	if title = oneLine(title); title == "" {
		return ""
	}
	return title + ":"
}

// everyDie groups dice by their source. One that counts for nothing is in brackets.
func everyDie(r engine.Report) string {
	var groups []string
	for _, group := range engine.BySource(r.Dice) {
		text := group[0].Source
		for _, die := range group {
			if die.Dropped {
				text += " (" + die.String() + ")"
			} else {
				text += " " + die.String()
			}
		}
		groups = append(groups, text)
	}
	text := strings.Join(groups, "; ")
	if r.Cause != "" {
		text += " (" + r.Cause + ")"
	}
	return oneLine(text)
}

// table gives every row, and the header, the same number of cells.
func table(r engine.Report) block {
	width := len(r.Columns)
	for _, row := range r.Rows {
		width = max(width, len(row))
	}
	padded := func(cells []string) []string {
		row := make([]string, width)
		for i, cell := range cells {
			row[i] = oneLine(cell)
		}
		return row
	}
	b := block{Kind: tableBlock, Text: oneLine(r.Title), Columns: padded(r.Columns)}
	for _, row := range r.Rows {
		b.Rows = append(b.Rows, padded(row))
	}
	return b
}
