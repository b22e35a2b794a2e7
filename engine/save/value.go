package save

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"strconv"
	"unicode/utf8"

	"peril/engine/dice"
	"peril/engine/state"
)

// plain returns v in the terms of encoding/json. What JSON has no type for is
// an object whose one key names the type.
func plain(v state.Value) any {
	switch v := v.(type) {
	case state.Text:
		if !utf8.ValidString(string(v)) { // as a Lua string need not be
			return map[string]any{"bytes": hex.EncodeToString([]byte(v))}
		}
	case state.Dice:
		return map[string]any{"dice": append([]dice.Die{}, v.Dice()...)}
	case state.ID:
		return map[string]any{"entity": v}
	case state.List:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = plain(item)
		}
		return items
	case state.Map:
		pairs := make([][2]any, len(v))
		for i, p := range v {
			pairs[i] = [2]any{plain(state.Text(p.Key)), plain(p.Value)}
		}
		return map[string]any{"map": pairs}
	}
	return v
}

var errValue = errors.New("it holds a value of no known type")

// valueOf undoes plain, for JSON that was decoded with UseNumber.
func valueOf(data any) (state.Value, error) {
	switch data := data.(type) {
	case nil:
		return nil, nil
	case bool:
		return state.Bool(data), nil
	case string:
		return state.Text(data), nil
	case json.Number:
		if n, ok := intOf(data); ok {
			return state.Int(n), nil
		}
		x, err := data.Float64()
		if v, ok := state.Number(x); ok && err == nil {
			return v, nil
		}
	case []any:
		list, err := each(data, valueOf)
		return state.List(list), err
	case map[string]any:
		if len(data) != 1 {
			break
		}
		if id, ok := intOf(data["entity"]); ok {
			return state.ID(id), nil
		}
		if digits, ok := data["bytes"].(string); ok {
			text, err := hex.DecodeString(digits)
			return state.Text(text), err
		}
		if items, ok := data["dice"].([]any); ok {
			sizes, err := each(items, dieOf)
			return state.Dice{Pool: dice.NewPool(sizes...)}, err
		}
		if items, ok := data["map"].([]any); ok {
			pairs, err := each(items, pairOf)
			return state.Map(pairs), err
		}
	}
	return nil, errValue
}

func intOf(data any) (int, bool) {
	number, _ := data.(json.Number)
	n, err := strconv.Atoi(string(number))
	return n, err == nil
}

func dieOf(data any) (dice.Die, error) {
	if sides, _ := intOf(data); 1 <= sides && sides <= dice.MaxSides {
		return dice.Die(sides), nil
	}
	return 0, errValue
}

func pairOf(data any) (state.Pair, error) {
	if pair, _ := data.([]any); len(pair) == 2 && pair[1] != nil {
		both, err := each(pair, valueOf)
		if err != nil {
			return state.Pair{}, err
		}
		if key, ok := both[0].(state.Text); ok {
			return state.Pair{Key: string(key), Value: both[1]}, nil
		}
	}
	return state.Pair{}, errValue
}

// each converts every item, and stops at the first error.
func each[From, To any](items []From, convert func(From) (To, error)) (all []To, err error) {
	if len(items) > 0 {
		all = make([]To, len(items))
	}
	for i, item := range items {
		if all[i], err = convert(item); err != nil {
			return nil, err
		}
	}
	return all, nil
}
