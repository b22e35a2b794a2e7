package dice

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// cutToken returns the operator, bracket or word that text starts with,
// after any spaces. At the end of the text it is "".
func cutToken(text string) (token, rest string) {
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	for i, r := range text {
		if unicode.IsSpace(r) || strings.ContainsRune("+-*×/÷(),", r) || isTimesX(text[i:]) {
			if i == 0 {
				i = utf8.RuneLen(r)
			}
			return text[:i], text[i:]
		}
	}
	return text, ""
}

// isTimesX reports whether text starts with an x that multiplies, as in 3d6x10.
func isTimesX(text string) bool {
	if text[0] != 'x' && text[0] != 'X' {
		return false
	}
	after := strings.TrimLeft(text[1:], " ")
	return after != "" && (after[0] == '(' || isDigit(after[0]))
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// readWord reads a number or one group of dice, in lower case.
// Its errors follow on from the quoted word.
func readWord(word string) (Expr, error) {
	count, die := cutNumber(word, 1)
	if die == "" {
		return Expr{modifier: count}, nil
	}
	d, endings, err := cutDie(die)
	switch {
	case err != nil:
		return Expr{}, err
	case count > MaxDice:
		return Expr{}, fmt.Errorf("goes past the limit of %d dice in one roll", MaxDice)
	}
	if digits := digitsOf(die[:len(die)-len(endings)]); digits > 0 {
		if endings != "" {
			return Expr{}, fmt.Errorf("has a stray %s; digit dice take no ending", quote(endings))
		}
		return digitDice(count, digits), nil
	}
	t := Term{Count: count, Die: d, Times: 1}
	err = t.readEndings(endings)
	return Expr{terms: []Term{t}, text: t.String()}, err
}

// digitDice returns count rolls of d66 or d666: a d6 for each digit, highest first.
func digitDice(count, digits int) Expr {
	e := Expr{text: "d" + strings.Repeat("6", digits)}
	if count != 1 {
		e.text = strconv.Itoa(count) + e.text
	}
	for range max(count, 1) {
		for _, place := range []int{100, 10, 1}[3-digits:] {
			e.terms = append(e.terms, Term{Count: min(count, 1), Die: 6, Times: place})
		}
	}
	return e
}

// cutDie reads the d8, d%, df or German w8 that word starts with.
func cutDie(word string) (d Die, rest string, err error) {
	if rest, ok := strings.CutPrefix(word, "w"); ok {
		word = "d" + rest
	}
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

// digitsOf returns how many d6s stand for a die that was written so:
// 2 for d66, 3 for d666, and 0 for any other.
func digitsOf(written string) int {
	if sides := written[1:]; sides == "66" || sides == "666" {
		return len(sides)
	}
	return 0
}

// cutNumber reads the digits that word starts with, or gives absent if there
// are none. A number too large for any limit reads as maxTotal+1.
func cutNumber(word string, absent int) (n int, rest string) {
	rest = strings.TrimLeft(word, "0123456789")
	if len(rest) == len(word) {
		return absent, rest
	}
	n, _ = strconv.Atoi(word[:len(word)-len(rest)]) // out of range gives the largest int
	return min(n, maxTotal+1), rest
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
