package table

import (
	"fmt"
	"regexp"
	"strings"
)

// maxText bounds an expanded entry, which can double at each level of nesting.
const maxText = 1 << 20

// A Ref is what an entry has in braces: "{table}", "{table.column}" or "{2d6}".
type Ref struct{ Table, Column string }

// looksLikeDice matches the start of dice, whether or not the rest can be read.
var looksLikeDice = regexp.MustCompile(`^[-+*×x( \d]*[dDwW](\d|%|[fF]\b)`)

// IsDice reports whether the Ref is meant as dice. A table with such a name,
// such as d20-rumours, is named with its pack.
func (r Ref) IsDice() bool {
	return r.Column == "" && !strings.Contains(r.Table, ":") && looksLikeDice.MatchString(r.Table)
}

// references returns what an entry has in braces, in order.
func references(entry string) ([]Ref, error) {
	var refs []Ref
	_, err := Expand(entry, func(ref Ref) (string, error) {
		refs = append(refs, ref)
		return "", nil
	})
	if err != nil {
		return nil, err
	}
	return refs, nil
}

// Expand returns the entry with each Ref replaced, left to right, by what roll
// gives for it; that text is not expanded again. A doubled brace is one brace.
func Expand(entry string, roll func(Ref) (string, error)) (string, error) {
	var b strings.Builder
	for rest := entry; rest != ""; {
		text, after, open := strings.Cut(rest, "{")
		b.WriteString(strings.ReplaceAll(text, "}}", "}"))
		rest = after
		if strings.HasPrefix(rest, "{") {
			b.WriteByte('{')
			rest = rest[1:]
		} else if open {
			var ref Ref
			var err error
			if ref, rest, err = cutRef(rest); err != nil {
				return "", err
			}
			if text, err = roll(ref); err != nil {
				return "", err
			}
			b.WriteString(text)
		}
		if b.Len() > maxText {
			return "", fmt.Errorf("the entry %.40q grows past the limit of %d MiB; nest fewer tables", entry, maxText>>20)
		}
	}
	return b.String(), nil
}

// cutRef reads the Ref that follows an opening brace.
func cutRef(text string) (ref Ref, rest string, err error) {
	inside, rest, closed := strings.Cut(text, "}")
	if !closed || strings.Contains(inside, "{") {
		return Ref{}, "", fmt.Errorf("%.40q has no closing brace; write {table} to nest a table, {2d6} for dice, or {{ for a brace", "{"+inside)
	}
	name, column, dotted := strings.Cut(inside, ".")
	ref = Ref{strings.TrimSpace(name), strings.TrimSpace(column)}
	if ref.Table == "" || dotted && ref.Column == "" {
		return Ref{}, "", fmt.Errorf("%.40q lacks a name; write {table} or {table.column}, or {{ for a brace", "{"+inside+"}")
	}
	return ref, rest, nil
}
