package state

import (
	"fmt"
	"slices"
	"strings"

	"peril/engine/words"
)

// A Base is a type's name in a pack.
type Base string

// The bases.
const (
	AnyType    Base = "any"
	IntType    Base = "int"
	NumberType Base = "number"
	BoolType   Base = "bool"
	TextType   Base = "text"
	DieType    Base = "die"
	DiceType   Base = "dice"
	EntityType Base = "entity"
	ListType   Base = "list"
	MapType    Base = "map"
	RecordType Base = "record"
	TraitsType Base = "traits" // a map of slots, each of which holds a trait
)

// wordType is how packs write text that has Word set.
const wordType = "word"

// The keys that a slot has beside the parameters of its trait.
const (
	SlotTrait  = "trait"
	SlotName   = "name"
	SlotText   = "text"
	SlotMemory = "memory"
)

// A Type says which values a field, a setting or an answer may have.
//
// Wherever it has a Text that starts with "rules.", the setting of that name
// is meant: a number for Min and Max, a list of words among Options and Keys.
type Type struct {
	Base     Base
	Of       *Type    // the items of a list or map
	Fields   Fields   // of a record
	Keys     []string // the only keys of a map, if any
	Options  []string // the only values of text, if any
	Min, Max Value    // of a number, if any
	Ladder   bool     // dice are on the game's ladder, and may be written as bare numbers
	Word     bool     // text is a tag or the like, so in a list every comma, "and" or "or" separates two
}

// A Field is a named, typed place for a value.
type Field struct {
	Name     string
	Label    string // its name in reports, if not Name
	Help     string
	Pack     string // that declared it
	Type     Type
	Default  Value
	Start    string // the setting that a new entity takes its value from, if any
	Required bool   // may not be none when an entity is added
	Quiet    bool   // changes are not announced
	Hidden   bool   // quiet, and left out of stat blocks too
	Decisive bool   // a change has the scene's outcome judged
	Lasting  bool   // a field of the scene that the next scene of the game keeps

	Bookkeeping bool // changes are announced, but left out of an account of play
}

// Title returns what reports call the field.
func (f *Field) Title() string {
	if f.Label != "" {
		return f.Label
	}
	return strings.ReplaceAll(f.Name, "_", " ")
}

// Fields are in the order declared.
type Fields []*Field

// Get returns the field that is spelt exactly so, or nil.
func (fs Fields) Get(name string) *Field {
	for _, f := range fs {
		if f.Name == name {
			return f
		}
	}
	return nil
}

// Find is like Get, but compares as names do.
func (fs Fields) Find(name string) *Field {
	if f := fs.Get(name); f != nil {
		return f
	}
	if i := slices.IndexFunc(fs, func(f *Field) bool { return words.Same(f.Name, name) }); i >= 0 {
		return fs[i]
	}
	return nil
}

// Names returns the name of each field.
func (fs Fields) Names() []string {
	names := make([]string, len(fs))
	for i, f := range fs {
		names[i] = f.Name
	}
	return names
}

// ParseType reads a type as packs write it, such as "map of list of text".
func ParseType(text string) (Type, error) {
	name, of, nested := strings.Cut(strings.TrimSpace(text), " of ")
	t := Type{Base: Base(name)}
	switch t.Base {
	case wordType:
		if !nested {
			return Type{Base: TextType, Word: true}, nil
		}
	case ListType, MapType:
		if !nested {
			of = string(AnyType)
		}
		item, err := ParseType(of)
		t.Of = &item
		return t, err
	case AnyType, IntType, NumberType, BoolType, TextType, DieType, DiceType, EntityType, RecordType, TraitsType:
		if !nested {
			return t, nil
		}
	}
	known := []string{"int", "number", "bool", "text", "die", "dice", "entity", "list of text", "list of word", "map of die", "record", "traits", "any"}
	return t, fmt.Errorf("there is no type %q%s", text, words.Hint(text, known))
}

// TypeOf returns the type that a default of v implies.
func TypeOf(v Value) Type {
	switch v := v.(type) {
	case Int:
		return Type{Base: IntType}
	case Float:
		return Type{Base: NumberType}
	case Bool:
		return Type{Base: BoolType}
	case Text:
		return Type{Base: TextType}
	case Dice:
		return Type{Base: DiceType}
	case ID:
		return Type{Base: EntityType}
	case List:
		item := TypeOf(At(v, "1"))
		if item.Base == IntType && slices.ContainsFunc(v, func(v Value) bool { return TypeOf(v).Base == NumberType }) {
			item.Base = NumberType
		}
		return Type{Base: ListType, Of: &item}
	case Map:
		return Type{Base: MapType, Of: &Type{Base: AnyType}}
	}
	return Type{Base: AnyType}
}

func (t *Type) String() string {
	if t.Of != nil {
		return fmt.Sprintf("%s of %s", t.Base, t.Of)
	}
	if t.Word {
		return wordType
	}
	return string(t.Base)
}

// Leaf returns the type of the innermost items of t.
func (t *Type) Leaf() *Type {
	for t.Of != nil {
		t = t.Of
	}
	return t
}

// A Scope is what a type needs to know of the game around it.
type Scope interface {
	// Setting returns a setting's value, or nil.
	Setting(name string) Value
	// Named returns the entity that a typed name means.
	Named(name string) (*Entity, error)
	// Params returns the full id and the parameters of a trait. With an empty
	// id it says that traits cannot be known yet, and slots go unchecked.
	Params(trait string) (id string, params Fields, err error)
}

const settingPrefix = "rules."

// Expand returns the words of Options or Keys with settings filled in.
func Expand(options []string, s Scope) []string {
	var all []string
	for _, word := range options {
		if name, ok := strings.CutPrefix(word, settingPrefix); ok {
			all = append(all, Texts(s.Setting(name))...)
		} else {
			all = append(all, word)
		}
	}
	return all
}

// Bound returns the number that a Min or Max stands for, if there is one.
func Bound(v Value, s Scope) (int, bool) {
	if text, ok := v.(Text); ok {
		v = s.Setting(strings.TrimPrefix(string(text), settingPrefix))
	}
	n, ok := v.(Int)
	return int(n), ok
}

// Settings returns the names of the settings that t refers to.
func (t *Type) Settings() []string {
	var names []string
	for _, word := range slices.Concat(t.Keys, t.Options, []string{Format(t.Min, nil), Format(t.Max, nil)}) {
		if name, ok := strings.CutPrefix(word, settingPrefix); ok {
			names = append(names, name)
		}
	}
	if t.Of != nil {
		names = append(names, t.Of.Settings()...)
	}
	for _, f := range t.Fields {
		names = append(names, f.Type.Settings()...)
	}
	return names
}
