package table

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// Open is the upper end of an open-ended range, such as "6+".
const Open = math.MaxInt

// rangeSyntax captures the first number, then a plus sign or a second number.
var rangeSyntax = regexp.MustCompile(`^ *(-?\d{1,9}) *(?:(\+)|(?:-|to) *(-?\d{1,9}))? *$`)

// ParseRange reads the numbers of a row: "4", "1-3" with any dash, "-2 to 0",
// or "6+", for which to is Open. As on percentile dice, "00" is 100 and
// "000" is 1000.
func ParseRange(text string) (from, to int, err error) {
	match := rangeSyntax.FindStringSubmatch(strings.Map(plain, text))
	switch {
	case match == nil:
		return 0, 0, fmt.Errorf("%.40q is not a range; write it as 4, 1-3 or 6+, with at most 9 digits to a number", text)
	case match[2] != "":
		return number(match[1]), Open, nil
	case match[3] == "":
		return number(match[1]), number(match[1]), nil
	}
	if from, to = number(match[1]), number(match[3]); from > to {
		return 0, 0, fmt.Errorf("%.40q runs backwards, from %d to %d; put the lower number first", text, from, to)
	}
	return from, to, nil
}

// plain turns every dash and space into the one on the keyboard.
func plain(r rune) rune {
	switch {
	case unicode.Is(unicode.Dash, r):
		return '-'
	case unicode.IsSpace(r):
		return ' '
	}
	return unicode.ToLower(r)
}

// number reads digits that rangeSyntax has vouched for.
func number(digits string) int {
	switch digits {
	case "00":
		return 100
	case "000":
		return 1000
	}
	n, _ := strconv.Atoi(digits)
	return n
}

// span writes a range as ParseRange reads it.
func span(from, to int) string {
	switch {
	case from == to:
		return strconv.Itoa(from)
	case to == Open:
		return fmt.Sprintf("%d+", from)
	case from < 0:
		return fmt.Sprintf("%d to %d", from, to)
	}
	return fmt.Sprintf("%d-%d", from, to)
}
