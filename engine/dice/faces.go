package dice

import (
	"fmt"
	"slices"
	"strings"
)

// Faces are the faces of real dice, waiting to be used size by size in the
// order given. It is an immutable value, and the zero Faces holds none.
type Faces struct{ waiting []shown }

type shown struct {
	die  Die
	face int
}

// ParseFaces reads faces such as "d10=7,4 d6=5 dF=+", or "none".
// A size may come more than once, and "d66=35" is "d6=3,5".
func ParseFaces(text string) (Faces, error) {
	const example = "write faces as d10=7,4 d6=5"
	if strings.EqualFold(strings.TrimSpace(text), none) {
		return Faces{}, nil
	}
	var f Faces
	var die Die
	var digits int // of each face, if die is a digit die
	for item := range strings.SplitSeq(closeUpEquals(text), ",") {
		parts := strings.Fields(item)
		if len(parts) == 0 {
			return Faces{}, fmt.Errorf("a face is missing in %s; %s", quote(text), example)
		}
		for _, part := range parts {
			if size, face, ok := strings.Cut(part, "="); ok {
				d, rest, err := cutDie(strings.ToLower(size))
				if err != nil || rest != "" {
					return Faces{}, fmt.Errorf("%s does not start with the size of one die; %s", quote(part), example)
				}
				die, digits, part = d, digitsOf(size), face
			}
			if die == 0 || part == "" {
				return Faces{}, fmt.Errorf("%s needs both a die and its face; %s", quote(strings.TrimSpace(item)), example)
			}
			if err := f.add(die, digits, part); err != nil {
				return Faces{}, err
			}
		}
	}
	return f, nil
}

// add reads one face of a die, or the d6s behind one roll of a digit die.
func (f *Faces) add(d Die, digits int, text string) error {
	if digits == 0 {
		face, err := d.ParseFace(text)
		f.waiting = append(f.waiting, shown{d, face})
		return err
	}
	if len(text) != digits || strings.Trim(text, "123456") != "" {
		return fmt.Errorf("a d%d cannot show %s; give %d digits, each from 1 to 6", d, quote(text), digits)
	}
	for _, digit := range text {
		f.waiting = append(f.waiting, shown{6, int(digit - '0')})
	}
	return nil
}

// closeUpEquals removes the spaces around each equals sign.
func closeUpEquals(text string) string {
	parts := strings.Split(text, "=")
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	return strings.Join(parts, "=")
}

// FacesOf returns the faces that would roll the same dice again.
func FacesOf(dice []Rolled) Faces {
	var f Faces
	for _, d := range dice {
		f.waiting = append(f.waiting, shown{d.Die, d.Face})
	}
	return f
}

// Take returns the first face waiting for a die of size d, and the others.
// If there is none, rest is f.
func (f Faces) Take(d Die) (face int, rest Faces, ok bool) {
	i := slices.IndexFunc(f.waiting, func(s shown) bool { return s.die == d })
	if i < 0 {
		return 0, f, false
	}
	return f.waiting[i].face, Faces{slices.Concat(f.waiting[:i], f.waiting[i+1:])}, true
}

// Empty reports whether no face is waiting.
func (f Faces) Empty() bool { return len(f.waiting) == 0 }

// String gives the faces as ParseFaces reads them, each size once.
func (f Faces) String() string {
	if f.Empty() {
		return none
	}
	var sizes []Die
	faces := map[Die][]string{}
	for _, s := range f.waiting {
		if faces[s.die] == nil {
			sizes = append(sizes, s.die)
		}
		faces[s.die] = append(faces[s.die], s.die.formatFace(s.face))
	}
	groups := make([]string, len(sizes))
	for i, d := range sizes {
		groups[i] = d.String() + "=" + strings.Join(faces[d], ",")
	}
	return strings.Join(groups, " ")
}
