package dice

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

const (
	none = "none"

	// maxModifier keeps every total within 32 bits.
	maxModifier = 1_000_000_000
)

// Parse reads the usual notation, in either case. Terms are joined by +, -,
// spaces or commas, and each is a whole number or dice:
//
//	d6 3d6 d% dF    so many dice of one size
//	3d6!            each top face brings one more die
//	4d6kh3 2d20kl   keep the highest (also k) or lowest; one unless it says
//	4d6dl1 4d6dh    drop the lowest or highest
//
// A number needs its sign unless it comes first, and there must be dice.
func Parse(text string) (Expr, error) {
	return parse(text, func(t token) error {
		if t.isNumber() && t.unsigned {
			return fmt.Errorf("%s stands alone; write +%[2]d to add it, or d%[2]d for a die", quote(t.text), t.Count)
		}
		return nil
	})
}

// A token is a term as it was written. A plain number is a Count with no Die.
type token struct {
	Term
	text     string
	unsigned bool // only a space or a comma joins it to the term before
}

func (t token) isNumber() bool { return t.Die == 0 }

// parse reads an expression in which every term passes check.
func parse(text string, check func(token) error) (Expr, error) {
	if strings.EqualFold(strings.TrimSpace(text), none) {
		return Expr{}, nil
	}
	tokens, err := scan(text)
	if err != nil {
		return Expr{}, err
	}
	var e Expr
	count := 0
	for _, t := range tokens {
		if err := check(t); err != nil {
			return Expr{}, err
		}
		switch {
		case !t.isNumber():
			e.terms = append(e.terms, t.Term)
			count += t.Count
		case t.Minus:
			e.modifier -= t.Count
		default:
			e.modifier += t.Count
		}
		if count > MaxDice {
			return Expr{}, fmt.Errorf("%s goes past the limit of %d dice in one roll", quote(t.text), MaxDice)
		}
		if t.Count > maxModifier || e.modifier > maxModifier || e.modifier < -maxModifier {
			return Expr{}, fmt.Errorf("%s goes past the limit of %d that a roll may add or subtract", quote(t.text), maxModifier)
		}
	}
	if len(e.terms) == 0 {
		return Expr{}, fmt.Errorf("there are no dice in %s; write them as d6 or 3d6+2", quote(text))
	}
	return e, nil
}

// scan splits text into terms.
func scan(text string) ([]token, error) {
	const joiners = "+-,"
	var tokens []token
	for rest := strings.TrimSpace(plainSigns(text)); rest != ""; {
		joiner := ""
		if strings.IndexByte(joiners, rest[0]) >= 0 {
			joiner, rest = rest[:1], strings.TrimSpace(rest[1:])
		}
		end := strings.IndexFunc(rest, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(joiners, r) })
		if end < 0 {
			end = len(rest)
		}
		switch {
		case end == 0:
			return nil, fmt.Errorf("%s needs dice or a number after the %q", quote(text), joiner)
		case tokens == nil && joiner != "" && joiner != "-":
			return nil, fmt.Errorf("%s has nothing before the %q", quote(text), joiner)
		}
		t := token{text: rest[:end], unsigned: tokens != nil && (joiner == "" || joiner == ",")}
		if err := t.read(strings.ToLower(t.text)); err != nil {
			return nil, fmt.Errorf("%s %w", quote(t.text), err)
		}
		t.Minus = joiner == "-"
		tokens, rest = append(tokens, t), strings.TrimSpace(rest[end:])
	}
	return tokens, nil
}

// read sets t from one word in lower case. Its errors follow on from the word.
func (t *Term) read(word string) (err error) {
	if t.Count, word = cutNumber(word, 1); word == "" {
		return nil
	}
	if t.Die, word, err = cutDie(word); err != nil {
		return err
	}
	word, t.Explode = strings.CutPrefix(word, "!")
	if t.Explode && (t.Die == 1 || t.Die == Fudge) {
		return errors.New("cannot explode; that takes a numbered die of 2 sides or more")
	}
	for _, suffix := range [...]string{"kh", "kl", "k", "dh", "dl"} {
		rest, ok := strings.CutPrefix(word, suffix)
		if !ok {
			continue
		}
		t.Lowest = suffix == "kl" || suffix == "dh"
		if suffix[0] == 'k' {
			if t.Keep, word = cutNumber(rest, 1); t.Keep < 1 || t.Keep > t.Count {
				return errors.New("must keep at least one die, and no more than it rolls")
			}
		} else if t.Drop, word = cutNumber(rest, 1); t.Drop < 1 || t.Drop >= t.Count {
			return errors.New("must drop at least one die, and fewer than it rolls")
		}
		break
	}
	if word != "" {
		return fmt.Errorf("has a stray %s; dice may end in !, then one of kh, kl, dh and dl, as in 4d6kh3", quote(word))
	}
	return nil
}

// cutDie reads the d8, d% or df that word starts with.
func cutDie(word string) (d Die, rest string, err error) {
	if rest, ok := strings.CutPrefix(word, "d%"); ok {
		return 100, rest, nil
	}
	if rest, ok := strings.CutPrefix(word, "df"); ok {
		return Fudge, rest, nil
	}
	word, ok := strings.CutPrefix(word, "d")
	sides, rest := cutNumber(word, -1)
	switch {
	case !ok || sides < 0:
		return 0, "", errors.New("is not dice; write them as d8 or 2d6")
	case sides == 0:
		return 0, "", errors.New("has no sides; a die needs at least 1")
	case sides > MaxSides:
		return 0, "", fmt.Errorf("goes past the limit of %d sides on a die", MaxSides)
	}
	return Die(sides), rest, nil
}

// cutNumber reads the digits that word starts with, or gives absent if there
// are none. A number too large for any limit reads as maxModifier+1.
func cutNumber(word string, absent int) (n int, rest string) {
	rest = strings.TrimLeft(word, "0123456789")
	if len(rest) == len(word) {
		return absent, rest
	}
	n, _ = strconv.Atoi(word[:len(word)-len(rest)]) // out of range gives the largest int
	return min(n, maxModifier+1), rest
}

// plainSigns turns the dashes of typeset text into minus signs.
func plainSigns(text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.Is(unicode.Dash, r) {
			return '-'
		}
		return r
	}, text)
}

// quote shows a culprit in a message, or the start of a long one.
func quote(text string) string {
	const most = 40
	if runes := []rune(text); len(runes) > most {
		text = string(runes[:most]) + "…"
	}
	return strconv.Quote(text)
}
