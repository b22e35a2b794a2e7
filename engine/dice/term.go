package dice

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Term is one group of like dice in an Expr.
type Term struct {
	Count   int
	Die     Die
	Times   int       // what the term is multiplied by; negative if it is subtracted
	Reroll  FaceRange // a die that shows one of these is rolled again
	Once    bool      // the second face stands, whatever it is
	Explode bool      // a die showing its top face brings another into the term
	Keep    int       // if not 0, only so many dice count
	Drop    int       // if not 0, so many dice do not count; never set with Keep
	Lowest  bool      // those that count are the lowest, not the highest
	Success FaceRange // if set, the term is the number of dice that show one of these
}

// A FaceRange is the faces From to To of a numbered die. The zero FaceRange has none.
type FaceRange struct{ From, To int }

// Len returns the number of faces.
func (r FaceRange) Len() int {
	if r.To == 0 {
		return 0
	}
	return r.To - r.From + 1
}

// Has reports whether face is in the range.
func (r FaceRange) Has(face int) bool { return r.To != 0 && r.From <= face && face <= r.To }

// comparison writes the range, which is of the faces of d, as ">=5", "<=2" or "=3".
func (r FaceRange) comparison(d Die) string {
	switch {
	case r.To == int(d):
		return ">=" + strconv.Itoa(r.From)
	case r.From == 1:
		return "<=" + strconv.Itoa(r.To)
	}
	return "=" + strconv.Itoa(r.From)
}

// Kept returns how many dice count when the term has rolled n.
func (t Term) Kept(n int) int { return cmp.Or(t.Keep, n-t.Drop) }

// Worth returns what a die that counts adds to the term, before Times.
func (t Term) Worth(face int) int {
	switch {
	case t.Success.Len() == 0:
		return face
	case t.Success.Has(face):
		return 1
	}
	return 0
}

// WorthRange returns bounds on what one die is worth.
func (t Term) WorthRange() (least, most int) {
	if t.Success.Len() > 0 {
		return 0, 1
	}
	least, most = t.Die.Range()
	if !t.Once && t.Reroll.Has(least) {
		least = t.Reroll.To + 1
	}
	if !t.Once && t.Reroll.Has(most) {
		most = t.Reroll.From - 1
	}
	return least, most
}

func (t Term) plain() bool { return t == Term{Count: t.Count, Die: t.Die, Times: 1} && t.Die != Fudge }

// String gives the term without its Times.
func (t Term) String() string {
	text := several(t.Count, t.Die)
	if t.Reroll.Len() > 0 {
		if text += "r"; t.Once {
			text += "o"
		}
		if t.Reroll.Len() == 1 {
			text += strconv.Itoa(t.Reroll.From)
		} else {
			text += t.Reroll.comparison(t.Die)
		}
	}
	if t.Explode {
		text += "!"
	}
	keep, drop := "kh", "dl"
	if t.Lowest {
		keep, drop = "kl", "dh"
	}
	switch {
	case t.Keep > 0:
		text += keep + strconv.Itoa(t.Keep)
	case t.Drop > 0:
		text += drop + strconv.Itoa(t.Drop)
	}
	if t.Success.Len() > 0 {
		comparison := t.Success.comparison(t.Die)
		if strings.HasSuffix(text, "!") || comparison[0] == '=' {
			text += "cs"
		}
		text += comparison
	}
	return text
}

// readEndings reads what follows the size of the dice, in lower case. Its
// errors, and those of the methods below, follow on from the quoted word.
func (t *Term) readEndings(rest string) (err error) {
	for rest != "" && err == nil {
		switch {
		case rest[0] == '!' && !t.Explode:
			rest, err = t.readExplode(rest[1:])
		case rest[0] == 'r' && t.Reroll.Len() == 0:
			rest, err = t.readReroll(rest[1:])
		case (rest[0] == 'k' || rest[0] == 'd') && t.Keep+t.Drop == 0:
			rest, err = t.readKeep(rest)
		case (rest[0] == '<' || rest[0] == '>' || strings.HasPrefix(rest, "cs")) && t.Success.Len() == 0:
			t.Success, rest, err = t.cutFaces(strings.TrimPrefix(rest, "cs"))
		default:
			err = fmt.Errorf("has a stray %s; %s", quote(rest), adviceOn(rest))
		}
	}
	if err == nil && t.Explode && !t.Once && t.Reroll.Len() > 0 {
		if least, most := t.Die.Range(); t.Reroll == (FaceRange{least, most - 1}) {
			return errors.New("would explode without end, as it rerolls every other face")
		}
	}
	return err
}

func (t *Term) readExplode(rest string) (string, error) {
	t.Explode = true
	switch {
	case t.Die == 1 || t.Die == Fudge:
		return "", errors.New("cannot explode; that takes a numbered die of 2 sides or more")
	case rest != "" && strings.Contains("<>=0123456789", rest[:1]):
		return "", fmt.Errorf("could count successes or explode on other faces; to count, write %vcs%.10s (dice explode only on their top face)", t, rest)
	}
	return rest, nil
}

func (t *Term) readReroll(rest string) (_ string, err error) {
	if rest, t.Once = strings.CutPrefix(rest, "o"); !t.Once {
		rest = strings.TrimPrefix(rest, "r")
	}
	if t.Reroll, rest, err = t.cutFaces(rest); err == nil && t.Reroll.Len() == int(t.Die) {
		err = errors.New("rerolls every face; leave one that stands")
	}
	return rest, err
}

func (t *Term) readKeep(rest string) (string, error) {
	keep, rest := rest[0] == 'k', rest[1:]
	absent := 1
	switch {
	case strings.HasPrefix(rest, "h"):
		rest, t.Lowest = rest[1:], !keep
	case strings.HasPrefix(rest, "l"):
		rest, t.Lowest = rest[1:], keep
	case !keep:
		absent = 0 // a d alone is more likely the start of another die
	}
	if keep {
		if t.Keep, rest = cutNumber(rest, absent); t.Keep < 1 || t.Keep > t.Count {
			return "", errors.New("must keep at least one die, and no more than it rolls")
		}
	} else if t.Drop, rest = cutNumber(rest, absent); t.Drop < 1 || t.Drop >= t.Count {
		return "", errors.New("must drop at least one die, and fewer than it rolls; to add another die, put + before it")
	}
	return rest, nil
}

// cutFaces reads the "1", "=6", "<3" or ">=8" that text starts with.
func (t *Term) cutFaces(text string) (r FaceRange, rest string, err error) {
	rest = strings.TrimLeft(text, "<>=")
	comparison := text[:len(text)-len(rest)]
	n, rest := cutNumber(rest, -1)
	switch {
	case t.Die == Fudge:
		return r, "", errors.New("cannot reroll or count successes; that takes a numbered die")
	case n < 0 || !slices.Contains([]string{"", "=", "<", "<=", ">", ">="}, comparison):
		return r, "", errors.New("does not say which faces; write them as in 4d6r1, 2d6ro<=2 or 5d10>=8")
	case comparison == "<":
		n--
	case comparison == ">":
		n++
	}
	r = FaceRange{1, int(t.Die)}
	if !strings.HasPrefix(comparison, "<") {
		r.From = max(r.From, n)
	}
	if !strings.HasPrefix(comparison, ">") {
		r.To = min(r.To, n)
	}
	if r.From > r.To {
		return r, "", fmt.Errorf("names no face of a %v; each die is compared by itself, never the total", t.Die)
	}
	return r, rest, nil
}

// adviceOn names the notation that an unread ending seems to be.
func adviceOn(ending string) string {
	switch ending[0] {
	case '!':
		return "Peril has no compounding dice, but one ! gives the same total"
	case 'p':
		return "Peril has no penetrating dice"
	case 'x', 'e':
		return "write d6! for a die that explodes, or d6*10 to multiply"
	case 'f':
		return "Peril does not subtract failures"
	case 'r':
		return "give the faces to reroll once, as in 4d6r<=2"
	case '=':
		return "to count the dice that show a face, write 5d6cs=6; real dice are entered with the dice command"
	}
	return "dice may end in !, r1, ro1, kh, kl, dh, dl or >=5, each at most once, as in 4d6kh3"
}
