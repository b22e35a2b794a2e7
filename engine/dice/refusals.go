package dice

import (
	"fmt"
	"strings"
)

func (p *parser) errTooLarge() error {
	return fmt.Errorf("%s goes past the limit of %d on what dice come to, or on what is added to them", quote(p.text), maxTotal)
}

func errNotPlain(text string) error {
	return fmt.Errorf("%s cannot be in a pool, which holds only plain dice, such as d8 or 2d6", quote(text))
}

// errListed refuses a list, such as "d20+5, d20+5", of anything but plain dice.
func (p *parser) errListed() error {
	var parts []string
	start := 0
	for _, end := range append(p.listed, len(p.text)) {
		parts, start = append(parts, strings.TrimRight(p.text[start:end], ", \t")), end
	}
	return fmt.Errorf("%s could be one roll or several; write %.60s to add them up, or make each roll by itself",
		quote(p.text), strings.Join(parts, "+"))
}

// errWord explains a word that could not be read, by name if it is notation
// that people know from elsewhere.
func (p *parser) errWord(err error) error {
	switch word := strings.ToLower(p.token); {
	case word == "(":
		return errNotPlain(p.text)
	case strings.IndexAny(strings.TrimLeft(word, "0123456789"), "<>=") == 0:
		return fmt.Errorf("%s is a comparison, which goes straight after dice, as in 5d10>=8; it counts each die by itself, never the total", quote(p.token))
	case p.previous == "-" && (word == "l" || word == "h"):
		return fmt.Errorf("%s is not dice; to drop the lowest or highest die, write 4d6dl1 or 4d6dh1", quote(p.token))
	case strings.HasPrefix(word, "adv") || strings.HasPrefix(word, "dis"):
		return fmt.Errorf("%s is not dice; for advantage write 2d20kh1, and for disadvantage 2d20kl1", quote(p.token))
	}
	return fmt.Errorf("%s %w", quote(p.token), err)
}
