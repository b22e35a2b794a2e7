package state

import (
	"errors"
	"fmt"
	"strings"

	"peril/engine/words"
)

// NewField reads the declaration of a field, a setting or a trait's parameter.
// That is a table such as {default = 0, min = 0}, or just the default. The
// default is not checked here, since that may take settings.
func NewField(name string, spec Value) (*Field, error) {
	m, ok := spec.(Map)
	if !ok {
		m = Map{{"default", spec}}
	}
	f := &Field{Name: name, Default: m.Get("default"), Type: TypeOf(m.Get("default"))}
	var err error
	if text := m.Get("type"); text != nil {
		if f.Type, err = ParseType(text.String()); err != nil {
			return nil, within("type", err)
		}
	} else if f.Default == nil {
		return nil, errors.New(`it needs a type or a default, as in { type = "int" } or { default = 0 }`)
	} else if text, ok := f.Default.(Text); ok && m.Get("options") == nil {
		if _, isDice := guess(string(text)).(Dice); isDice {
			f.Type.Base = DiceType
		}
	}
	for _, p := range m {
		if err := f.declare(p.Key, p.Value); err != nil {
			return nil, within(p.Key, err)
		}
	}
	return f, nil
}

func (f *Field) declare(key string, v Value) (err error) {
	leaf := f.Type.Leaf()
	only := func(bases ...Base) error {
		for _, b := range bases {
			if leaf.Base == b {
				return nil
			}
		}
		return fmt.Errorf("a field of type %s cannot have this", &f.Type)
	}
	switch key {
	case "type", "default":
	case "start":
		var isSetting bool
		if f.Start, isSetting = strings.CutPrefix(v.String(), settingPrefix); !isSetting {
			return mismatch(v, `a setting, such as "rules.limit"`)
		}
	case "help":
		f.Help, err = specText(v)
	case "label":
		f.Label, err = specText(v)
	case "required":
		f.Required, err = specBool(v)
	case "quiet":
		f.Quiet, err = specBool(v)
	case "hidden":
		f.Hidden, err = specBool(v)
	case "bookkeeping":
		f.Bookkeeping, err = specBool(v)
	case "decisive":
		f.Decisive, err = specBool(v)
	case "lasting":
		f.Lasting, err = specBool(v)
	case "ladder":
		leaf.Ladder, err = specBool(v)
		err = errors.Join(err, only(DieType, DiceType))
	case "min":
		leaf.Min, err = v, errors.Join(specBound(v), only(IntType, NumberType))
	case "max":
		leaf.Max, err = v, errors.Join(specBound(v), only(IntType, NumberType))
	case "options":
		leaf.Options, err = specWords(v)
		err = errors.Join(err, only(TextType))
	case "keys":
		if f.Type.Base != MapType {
			return errors.New("only a map has keys")
		}
		f.Type.Keys, err = specWords(v)
	case "fields":
		if err = only(RecordType); err == nil {
			leaf.Fields, err = NewFields(v)
		}
	default:
		known := []string{"type", "default", "start", "help", "label", "min", "max", "options", "keys", "fields", "ladder", "required", "quiet", "hidden", "bookkeeping", "decisive", "lasting"}
		return fmt.Errorf("a field has no key %q%s", key, words.Hint(key, known))
	}
	return err
}

// NewFields reads a table of declarations.
func NewFields(specs Value) (Fields, error) {
	m, ok := specs.(Map)
	if !ok && !IsNone(specs) {
		return nil, mismatch(specs, "a table of fields")
	}
	var fields Fields
	for _, p := range m {
		f, err := NewField(p.Key, p.Value)
		if err != nil {
			return nil, within(p.Key, err)
		}
		fields = append(fields, f)
	}
	return fields, nil
}

func specText(v Value) (string, error) {
	if text, ok := v.(Text); ok {
		return string(text), nil
	}
	return "", mismatch(v, "text")
}

func specBool(v Value) (bool, error) {
	if b, ok := v.(Bool); ok {
		return bool(b), nil
	}
	return false, mismatch(v, "true or false")
}

func specBound(v Value) error {
	if _, ok := v.(Int); ok || strings.HasPrefix(v.String(), settingPrefix) {
		return nil
	}
	return mismatch(v, `a whole number or a setting, such as "rules.limit"`)
}

func specWords(v Value) ([]string, error) {
	if _, ok := v.(List); ok {
		return Texts(v), nil
	}
	if strings.HasPrefix(v.String(), settingPrefix) {
		return []string{v.String()}, nil
	}
	return nil, mismatch(v, `a list of words or a setting, such as "rules.colours"`)
}
