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

// thousands matches a number such as 1,000.
var thousands = regexp.MustCompile(`(^|\D)[1-9],\d{3}(\D|$)`)

// A Span is the numbers From to To, inclusive. An open-ended span's To is Open.
type Span struct{ From, To int }

// ParseKey reads the numbers of a row: "4", "1-3" with any dash, "-2 to 0" or
// "6+", or several of those with commas between them.
//
// As on percentile dice, "00" is 0 at the start of a range and 100 at its end,
// and "000" is 0 or 1000. Alone they are 0 only if the table counts fromZero.
func ParseKey(text string, fromZero bool) ([]Span, error) {
	var spans []Span
	if thousands.MatchString(text) {
		return nil, fmt.Errorf("the comma in %.40q could be part of a number, or separate two; leave it out, or put a space after it", text)
	}
	for part := range strings.SplitSeq(strings.Map(plain, text), ",") {
		match := rangeSyntax.FindStringSubmatch(part)
		if match == nil {
			return nil, fmt.Errorf("%.40q is not a range; write it as 4, 1-3, 6+ or \"2,12\", with at most 9 digits to a number", text)
		}
		var s Span
		switch first, last := match[1], match[3]; {
		case match[2] != "":
			s = Span{number(first, fromZero), Open}
		case last == "" || last == first:
			s = Span{number(first, fromZero), number(first, fromZero)}
		default:
			s = Span{number(first, true), number(last, false)}
		}
		if s.From > s.To {
			return nil, fmt.Errorf("%.40q runs backwards, from %d to %d; put the lower number first", text, s.From, s.To)
		}
		spans = append(spans, s)
	}
	return spans, nil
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
func number(digits string, fromZero bool) int {
	if !fromZero && (digits == "00" || digits == "000") {
		digits = "1" + digits
	}
	n, _ := strconv.Atoi(digits)
	return n
}

// String writes the span as ParseKey reads it.
func (s Span) String() string {
	switch {
	case s.From == s.To:
		return strconv.Itoa(s.From)
	case s.To == Open:
		return fmt.Sprintf("%d+", s.From)
	case s.From < 0:
		return fmt.Sprintf("%d to %d", s.From, s.To)
	}
	return fmt.Sprintf("%d-%d", s.From, s.To)
}
