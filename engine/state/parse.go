package state

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"peril/engine/dice"
	"peril/engine/line"
	"peril/engine/words"
)

// Number returns the value for x, or false if x cannot be saved.
func Number(x float64) (Value, bool) {
	const exact = 1 << 53 // the whole numbers that Lua and JSON keep
	if math.IsNaN(x) || math.Abs(x) > exact {
		return nil, false
	}
	if n := int(x); float64(n) == x {
		return Int(n), true
	}
	return Float(x), true
}

// Parse reads a value of type t from a command line. It leaves limits to Fit.
func (t *Type) Parse(typed string, s Scope) (Value, error) {
	if strings.EqualFold(typed, "none") && !slices.Contains(Expand(t.Options, s), "none") {
		return t.Empty(), nil
	}
	text := line.Unquote(typed)
	switch t.Base {
	case IntType, NumberType:
		if n := parseNumber(text); n != nil {
			return n, nil
		}
		return nil, mismatch(Text(text), "a number")
	case BoolType:
		switch strings.ToLower(text) {
		case "yes", "y", "true", "on":
			return Bool(true), nil
		case "no", "n", "false", "off":
			return Bool(false), nil
		}
		return nil, mismatch(Text(text), "yes or no")
	case TextType:
		if t.Options != nil {
			return Choose(text, Expand(t.Options, s))
		}
		return Text(text), nil
	case DieType, DiceType:
		return t.fitDice(Text(text), s)
	case EntityType:
		e, err := s.Named(text)
		if err != nil {
			return nil, err
		}
		return e.ID, nil
	case ListType:
		return ParseList(typed, func(item string) (Value, error) { return t.Of.Parse(item, s) })
	case AnyType:
		return guess(typed), nil
	}
	return nil, fmt.Errorf("this holds a table; name one of its parts, as in NAME.PART=%s", typed)
}

// ParseList reads the items between commas.
func ParseList(typed string, parse func(item string) (Value, error)) (Value, error) {
	var list List
	for _, item := range line.Split(typed, ',') {
		if item == "" {
			return nil, fmt.Errorf("%q has an empty item; remove a comma, or write none", typed)
		}
		v, err := parse(item)
		if err != nil {
			return nil, err
		}
		list = append(list, v)
	}
	return list, nil
}

// Choose returns the option that a typed word means.
func Choose(typed string, options []string) (Value, error) {
	switch found := words.Match(typed, options, func(s string) string { return s }); len(found) {
	case 0:
		return nil, fmt.Errorf("%q is not one of the choices%s", typed, words.Hint(typed, options))
	case 1:
		return Text(found[0]), nil
	default:
		return nil, fmt.Errorf("%q could be %s; type more of it", typed, words.List("or", found))
	}
}

func parseNumber(text string) Value {
	x, err := strconv.ParseFloat(strings.Replace(text, "−", "-", 1), 64)
	if n, ok := Number(x); ok && err == nil {
		return n
	}
	return nil
}

// guess reads a value that has no declared type. Quotes make it text.
func guess(typed string) Value {
	if n := parseNumber(typed); n != nil {
		return n
	}
	if typed == "true" || typed == "false" {
		return Bool(typed == "true")
	}
	// W6 is dice where dice are wanted, but here it may as well be a room.
	if pool, err := dice.ParsePool(typed); err == nil && !strings.ContainsAny(typed, "wW") {
		return Dice{pool}
	}
	return Text(line.Unquote(typed))
}
