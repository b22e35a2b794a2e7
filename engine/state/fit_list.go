package state

import (
	"errors"
	"strings"
)

// fitList fits each item. A value that is no list is a list of one, unless it
// is text that lists several: "water, cold" is two items. Within a list, only
// words and choices are split like that, so other text can keep its commas.
func (t *Type) fitList(v Value, s Scope) (Value, error) {
	items, isList := v.(List)
	if !isList && !IsNone(v) {
		items = List{v}
	}
	splits := t.Of.Word || t.Of.Options != nil || t.Of.Base == DieType || t.Of.Base == TextType && !isList
	list := make(List, 0, len(items))
	for _, item := range items {
		parts := List{item}
		if text, ok := item.(Text); ok && splits && t.Of.needsSplitting(string(text), s) {
			parts = splitItems(t.Of.withCommas(string(text)))
		}
		for _, part := range parts {
			fitted, err := t.Of.Fit(part, s)
			if err != nil {
				return nil, err
			}
			if fitted == nil {
				return nil, errors.New("a list cannot hold none")
			}
			list = append(list, fitted)
		}
	}
	return list, nil
}

func isSeparator(r rune) bool { return r == ',' || r == ';' || r == '，' || r == '、' }

// withCommas writes "water or cold" as "water, cold", if t's items are words.
func (t *Type) withCommas(text string) string {
	if !t.Word {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, " or ", ", "), " and ", ", ")
}

// needsSplitting reports whether text is anything but one tidy item of type t.
func (t *Type) needsSplitting(text string, s Scope) bool {
	if text != "" && text == strings.TrimSpace(text) && !strings.ContainsFunc(t.withCommas(text), isSeparator) {
		return false
	}
	_, notAnOption := oneOf(text, t.Options, s)
	return notAnOption != nil
}

// splitItems returns the items of text such as "fire, ice, and salt".
func splitItems(text string) (items List) {
	for part := range strings.FieldsFuncSeq(text, isSeparator) {
		if part = strings.TrimSpace(part); items != nil {
			part = strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(part, "and "), "or "))
		}
		if part != "" {
			items = append(items, Text(part))
		}
	}
	return items
}
