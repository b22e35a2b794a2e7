package state

import (
	"fmt"
	"slices"
	"strconv"
)

// Put returns in with v at path, making any maps that are missing on the way.
// A nil v removes what is there.
func Put(in Value, path []string, v Value) (Value, error) {
	if len(path) == 0 {
		return v, nil
	}
	key := path[0]
	v, err := Put(At(in, key), path[1:], v)
	if err != nil {
		return nil, err
	}
	switch in := in.(type) {
	case List:
		return putItem(in, key, v)
	case Map:
		if len(in) == 0 && key == "1" && v != nil {
			return List{v}, nil // an empty table is as much a list as a map
		}
		return in.With(key, v), nil
	case nil:
		if v == nil {
			return nil, nil
		}
		return Map{{key, v}}, nil
	}
	return nil, fmt.Errorf("%s has no part %q", in, key)
}

func putItem(list List, key string, v Value) (Value, error) {
	n, _ := strconv.Atoi(key)
	switch {
	case n < 1 || n > len(list)+1:
		return nil, fmt.Errorf("a list of %d has no place %q; use 1 to %d", len(list), key, len(list)+1)
	case n > len(list) && v == nil:
		return list, nil
	case n > len(list):
		return append(slices.Clip(list), v), nil
	case v == nil:
		return slices.Delete(slices.Clone(list), n-1, n), nil
	}
	list = slices.Clone(list)
	list[n-1] = v
	return list, nil
}
