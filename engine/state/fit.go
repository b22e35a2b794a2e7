package state

import (
	"fmt"
	"slices"
	"strings"

	"peril/engine/words"
)

// A Misfit is the reason why part of a value does not fit its type.
type Misfit struct {
	Path []string // to that part
	Err  error
}

func (m *Misfit) Error() string { return strings.Join(m.Path, ".") + ": " + m.Err.Error() }
func (m *Misfit) Unwrap() error { return m.Err }

func within(key string, err error) error {
	if m, ok := err.(*Misfit); ok {
		return &Misfit{append([]string{key}, m.Path...), m.Err}
	}
	return &Misfit{[]string{key}, err}
}

func mismatch(v Value, want string) error {
	switch v.(type) {
	case Text:
		return fmt.Errorf("%q is not %s", v, want)
	case List:
		return fmt.Errorf("a list is not %s", want)
	case Map:
		return fmt.Errorf("a table is not %s", want)
	}
	return fmt.Errorf("%s is not %s", Format(v, nil), want)
}

// Fit returns v in the form that t keeps it, or says why it cannot be had:
// text becomes dice, text with commas a list, and an option takes its own spelling.
// In a map, false empties a slot, unless the map is of yes and no.
func (t *Type) Fit(v Value, s Scope) (Value, error) {
	if v == nil {
		return t.Empty(), nil
	}
	switch t.Base {
	case IntType, NumberType:
		return t.fitNumber(v, s)
	case BoolType:
		if _, ok := v.(Bool); !ok {
			return nil, mismatch(v, "true or false")
		}
	case TextType:
		return t.fitText(v, s)
	case DieType, DiceType:
		return t.fitDice(v, s)
	case EntityType:
		if _, ok := v.(ID); !ok {
			return nil, mismatch(v, "someone or something in play")
		}
	case ListType:
		return t.fitList(v, s)
	case MapType, RecordType, TraitsType:
		m, ok := v.(Map)
		if !ok && !IsNone(v) {
			return nil, mismatch(v, "a table")
		}
		if t.Base == RecordType {
			return t.Fields.fit(m, s)
		}
		return t.fitMap(m, s)
	}
	return v, nil
}

// PlainlyHolds is a quick test that v is a number or a flag that fits t as it is.
func (t *Type) PlainlyHolds(v Value) bool {
	switch v := v.(type) {
	case Bool:
		return t.Base == BoolType
	case Int:
		least, fixed := t.Min.(Int)
		return t.Base == IntType && t.Max == nil && (t.Min == nil || fixed && v >= least)
	}
	return false
}

// Empty returns what none is kept as, so that rules can count on a list being
// a list.
func (t *Type) Empty() Value {
	switch t.Base {
	case DiceType:
		return Dice{}
	case ListType:
		return List{}
	case MapType, TraitsType:
		return Map{}
	}
	return nil
}

func (t *Type) fitNumber(v Value, s Scope) (Value, error) {
	var x float64
	switch n := v.(type) {
	case Int:
		x = float64(n)
	case Float:
		if x = float64(n); t.Base == IntType {
			return nil, mismatch(v, "a whole number")
		}
	default:
		return nil, mismatch(v, "a number")
	}
	if least, ok := Bound(t.Min, s); ok && x < float64(least) {
		return nil, fmt.Errorf("%s is too low; the least is %d", v, least)
	}
	if most, ok := Bound(t.Max, s); ok && x > float64(most) {
		return nil, fmt.Errorf("%s is too high; the most is %d", v, most)
	}
	return v, nil
}

func (t *Type) fitText(v Value, s Scope) (Value, error) {
	text, ok := v.(Text)
	if !ok {
		return nil, mismatch(v, "text")
	}
	if t.Options == nil {
		return v, nil
	}
	word, err := oneOf(string(text), t.Options, s)
	if word != string(text) {
		v = Text(word)
	}
	return v, err
}

// oneOf returns the option that is the same name as word.
func oneOf(word string, options []string, s Scope) (string, error) {
	for _, option := range options { // the usual case, at no cost in memory
		if name, isSetting := strings.CutPrefix(option, settingPrefix); isSetting {
			setting := s.Setting(name)
			if setting == nil { // its pack is not in force, as when showing another game's sheet
				return word, nil
			}
			if list, _ := setting.(List); slices.ContainsFunc(list, func(v Value) bool { return v == Text(word) }) {
				return word, nil
			}
		} else if option == word {
			return word, nil
		}
	}
	options = Expand(options, s)
	for _, option := range options {
		if words.Same(option, word) {
			return option, nil
		}
	}
	return "", fmt.Errorf("%q is not one of the choices%s", word, words.Hint(word, options))
}

func (t *Type) fitMap(m Map, s Scope) (Value, error) {
	fitted := make(Map, 0, len(m))
	for _, p := range m {
		key, v, err := p.Key, p.Value, error(nil)
		if t.Keys != nil {
			if key, err = oneOf(key, t.Keys, s); err != nil {
				return nil, within(p.Key, err)
			}
		}
		switch {
		case v == Bool(false) && (t.Of == nil || t.Of.Base != BoolType && t.Of.Base != AnyType):
			continue
		case t.Base == TraitsType:
			v, err = fitSlot(key, v, s)
		default:
			v, err = t.Of.Fit(v, s)
		}
		if err != nil {
			return nil, within(p.Key, err)
		}
		if v != nil {
			fitted = append(fitted, Pair{key, v})
		}
	}
	return fitted, nil
}

// fit checks a record, and fills in its defaults.
func (fs Fields) fit(m Map, s Scope) (Map, error) {
	for _, p := range m {
		if fs.Get(p.Key) == nil {
			if i := slices.IndexFunc(fs.Names(), func(name string) bool { return strings.EqualFold(name, p.Key) }); i >= 0 {
				return nil, within(p.Key, fmt.Errorf("the key is in the wrong case; write %q", fs.Names()[i]))
			}
			return nil, within(p.Key, fmt.Errorf("there is no such key here%s", words.Hint(p.Key, fs.Names())))
		}
	}
	record := make(Map, 0, len(fs))
	for _, f := range fs {
		v := m.Get(f.Name)
		if v == nil {
			v = f.Default
		}
		v, err := f.Type.Fit(v, s)
		switch {
		case err != nil:
			return nil, within(f.Name, err)
		case f.Required && IsNone(v):
			return nil, fmt.Errorf("it needs a %s (%s)", f.Name, &f.Type)
		case v != nil:
			record = append(record, Pair{f.Name, v})
		}
	}
	return record, nil
}

// fitSlot checks a slot: true, a trait's name, or a table. The trait is the
// slot's own name unless it says otherwise.
func fitSlot(key string, v Value, s Scope) (Value, error) {
	slot := SlotOf(v)
	if slot == nil {
		return nil, mismatch(v, "a trait: give a table of its parameters, true, or false")
	}
	id, params, err := s.Params(TraitOf(key, slot))
	if err != nil || id == "" {
		return slot, err
	}
	return SlotFields(params).fit(slot.With(SlotTrait, Text(id)), s)
}

// SlotOf returns the table that a slot's value is short for, or nil.
func SlotOf(v Value) Map {
	if m, ok := v.(Map); ok && len(m) > 0 {
		return m
	}
	if _, ok := v.(Text); ok {
		return Map{{SlotTrait, v}}
	}
	if v == Bool(true) || v != nil && IsNone(v) {
		return Map{}
	}
	return nil
}

// TraitOf returns the name of the trait in the slot under key.
func TraitOf(key string, slot Map) string {
	if name, ok := slot.Get(SlotTrait).(Text); ok {
		return string(name)
	}
	return key
}

// SlotFields returns the keys of a slot whose trait has these parameters.
func SlotFields(params Fields) Fields {
	return slices.Concat(commonSlotFields, params)
}

// commonSlotFields are the keys of every slot. They never change.
var commonSlotFields = Fields{
	{Name: SlotTrait, Type: Type{Base: TextType}},
	{Name: SlotName, Type: Type{Base: TextType}},
	{Name: SlotText, Type: Type{Base: TextType}},
	{Name: SlotMemory, Type: TypeOf(Map{})},
}
