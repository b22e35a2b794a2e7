package dice

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const (
	none = "none"

	// maxTotal bounds both what the dice of a roll can come to, explosions
	// aside, and what is added to them.
	maxTotal = 1_000_000_000

	maxBrackets = 20 // within one another
)

// Parse reads the usual notation, in either case. Dice and whole numbers are
// joined by +, - and *, with brackets, and there must be dice:
//
//	d6 3d6 2W6 d% dF  so many dice of one size
//	d66 d666          a d6 for each digit
//	3d6!              each top face brings one more die
//	4d6r1 2d6ro<=2    reroll those faces until they are gone, or once
//	4d6kh3 2d20kl     keep the highest (also k) or lowest; one unless it says
//	4d6dl1 4d6dh      drop the lowest (also 4d6d1) or highest
//	5d10>=8 5d6cs=3   count the dice that show those faces
//
// Plain dice, such as "d10 2d8", may also be joined by spaces or commas.
// Anything that could be read in two ways is refused.
func Parse(text string) (Expr, error) { return parse(text, false) }

// thousands matches a word with a number such as 1,000 in it, but not d8,100d6.
var thousands = regexp.MustCompile(`\S*\d,0\d\d\S*|\S*\d,\d{3}(\s|$)`)

func parse(text string, pool bool) (Expr, error) {
	if text = strings.TrimSpace(plainSigns(text)); strings.EqualFold(text, none) {
		return Expr{}, nil
	}
	if strings.Contains(text, ",") {
		if word := strings.TrimSpace(thousands.FindString(text)); word != "" {
			return Expr{}, fmt.Errorf("the comma in %s could be part of a number, or separate dice; write %.40s, or put a space after the comma",
				quote(word), strings.ReplaceAll(word, ",", ""))
		}
	}
	errNoDice := func() error { return fmt.Errorf("there are no dice in %s; write them as d6 or 3d6+2", quote(text)) }
	if text == "" {
		return Expr{}, errNoDice()
	}
	p := parser{text: text, rest: text, pool: pool}
	p.advance()
	e, err := p.sum()
	switch {
	case err != nil:
		return Expr{}, err
	case p.token != "":
		return Expr{}, fmt.Errorf("%s has no opening bracket", quote(text))
	case e.Empty():
		return Expr{}, errNoDice()
	case p.listed != nil && (p.arithmetic || !e.isPlain()):
		return Expr{}, p.errListed()
	}
	return e, nil
}

func (e Expr) isPlain() bool {
	return !slices.ContainsFunc(e.terms, func(t Term) bool { return !t.plain() })
}

// A parser reads an expression by recursive descent.
// While it does, an Expr with no terms is a plain number.
type parser struct {
	text            string
	pool            bool // only plain dice are wanted
	previous, token string
	rest            string // the text after token
	depth           int    // of open brackets
	dice            int    // read so far

	listed     []int // the offsets in text of the terms that only a space or a comma joins
	arithmetic bool  // there has been a number or a bracket
}

func (p *parser) advance() {
	p.previous = p.token
	p.token, p.rest = cutToken(p.rest)
}

// offset returns where in the text the token starts.
func (p *parser) offset() int { return len(p.text) - len(p.rest) - len(p.token) }

// sum reads terms up to the end of the text or a closing bracket.
func (p *parser) sum() (sum Expr, err error) {
	var text []byte
	added, reach := 0, 0 // the plain numbers, and the most that the dice can come to
	for first := true; first || p.token != "" && p.token != ")"; first = false {
		sign, listed := 1, !first && p.token != "+" && p.token != "-"
		if !first && (!listed || p.token == ",") {
			if p.token == "-" {
				sign = -1
			}
			p.advance()
		}
		if listed {
			p.listed = append(p.listed, p.offset())
		}
		sign *= p.sign()
		word := p.token
		e, err := p.product()
		switch {
		case err != nil:
			return Expr{}, err
		case p.pool && sign < 0:
			return Expr{}, fmt.Errorf("a pool cannot subtract %s; join its dice with spaces", quote(word))
		case listed && e.Empty():
			return Expr{}, fmt.Errorf("%s stands alone; write +%[2]d to add it, or d%[2]d for a die", quote(word), e.modifier)
		case listed && sum.Empty() && added > 0 && strings.HasPrefix(e.text, "d"):
			return Expr{}, fmt.Errorf("%s has two readings; write %[2]d%[3]s for that many dice, or %[3]s+%[2]d to add %[2]d", quote(p.text), added, e.text)
		case e.Empty():
			added += sign * e.modifier
		case sign < 0:
			text = append(text, '-')
		case text != nil:
			text = append(text, '+')
		}
		text = append(text, e.text...)
		e = e.times(sign)
		sum.terms, sum.modifier = append(sum.terms, e.terms...), sum.modifier+e.modifier
		if reach += e.reach(); max(reach, abs(sum.modifier), abs(added)) > maxTotal {
			return Expr{}, p.errTooLarge()
		}
	}
	if added != 0 && !sum.Empty() {
		text = fmt.Appendf(text, "%+d", added)
	}
	sum.text = string(text)
	return sum, nil
}

// sign reads the sign of a term or a factor, if it has one of its own.
func (p *parser) sign() int {
	switch {
	case p.token == "-":
		p.advance()
		return -1
	case p.token == "+" && p.previous != "" && !p.pool:
		p.advance()
	}
	return 1
}

// product reads factors, of which at most one may have dice.
func (p *parser) product() (Expr, error) {
	e, err := p.factor()
	by := 1
	for err == nil && slices.Contains([]string{"*", "×", "x", "X", "/", "÷"}, p.token) {
		left, operator := p.previous, strings.ToLower(p.token)
		joined := strings.HasSuffix(p.text[:p.offset()], left)
		p.advance()
		by *= p.sign()
		var other Expr
		switch other, err = p.factor(); {
		case operator == "/" || operator == "÷":
			return Expr{}, fmt.Errorf("%s divides, and Peril does not divide, as games round in different ways; roll a smaller die, such as d3", quote(p.text))
		case err != nil:
			return Expr{}, err
		case !e.Empty() && !other.Empty():
			return Expr{}, fmt.Errorf("%s multiplies dice by dice; Peril multiplies only by a number, as in 3d6*10", quote(p.text))
		case operator == "x" && !other.Empty():
			return Expr{}, fmt.Errorf("%s could be a product or several rolls; write * to multiply, or make each roll by itself", quote(p.text))
		case operator == "x" && joined && len(e.terms) == 1 && int(e.terms[0].Die) == other.modifier:
			return Expr{}, fmt.Errorf("%s has two readings; write %[2]s*%[3]d to multiply, or %[2]s! to explode", quote(p.text), e.text, other.modifier)
		case !other.Empty():
			e, other = other, e
		}
		if by *= other.modifier; abs(by) > maxTotal {
			return Expr{}, p.errTooLarge()
		}
	}
	if err != nil || by == 1 {
		return e, err
	}
	if abs(by)*max(e.reach(), abs(e.modifier)) > maxTotal {
		return Expr{}, p.errTooLarge()
	}
	if e = e.times(by); !e.Empty() {
		e.text += fmt.Sprintf("*%d", by)
	}
	return e, nil
}

// factor reads a number, a group of dice, or a sum in brackets.
func (p *parser) factor() (e Expr, err error) {
	word := p.token
	switch {
	case word == "(" && !p.pool:
		return p.brackets()
	case word != "" && !strings.Contains("+-*×/÷),", word):
	case p.previous == "":
		return Expr{}, fmt.Errorf("%s has nothing before the %q", quote(p.text), word)
	default:
		return Expr{}, fmt.Errorf("%s needs dice or a number after the %q", quote(p.text), p.previous)
	}
	if e, err = readWord(strings.ToLower(word)); err != nil {
		return Expr{}, p.errWord(err)
	}
	for _, t := range e.terms {
		p.dice += t.Count
	}
	p.arithmetic = p.arithmetic || e.Empty()
	p.advance()
	switch {
	case p.dice > MaxDice:
		return Expr{}, fmt.Errorf("%s goes past the limit of %d dice in one roll", quote(word), MaxDice)
	case e.modifier > maxTotal:
		return Expr{}, p.errTooLarge()
	case p.pool && e.Empty():
		return Expr{}, fmt.Errorf("%s is a number, but a pool holds only dice, such as d8 or 2d6", quote(word))
	case p.pool && (!e.isPlain() || slices.Contains([]string{"*", "×", "x", "X"}, p.token)):
		return Expr{}, errNotPlain(p.text)
	}
	return e, nil
}

func (p *parser) brackets() (Expr, error) {
	errNoOperator := func() error {
		return fmt.Errorf("%s needs a sign beside its bracket; write * to multiply, or + to add", quote(p.text))
	}
	if !strings.Contains("+-*×xX(", p.previous) {
		return Expr{}, errNoOperator()
	}
	if p.depth++; p.depth > maxBrackets {
		return Expr{}, fmt.Errorf("%s goes past the limit of %d brackets deep", quote(p.text), maxBrackets)
	}
	p.advance()
	e, err := p.sum()
	switch {
	case err != nil:
		return Expr{}, err
	case p.token != ")":
		return Expr{}, fmt.Errorf("%s has no closing bracket", quote(p.text))
	case !e.Empty():
		e.text = "(" + e.text + ")"
	}
	p.depth, p.arithmetic = p.depth-1, true
	if p.advance(); !strings.Contains("+-*×xX/÷),", p.token) {
		return Expr{}, errNoOperator()
	}
	return e, nil
}

// times returns e multiplied by n, apart from its text. It reuses e's terms.
func (e Expr) times(n int) Expr {
	for i := range e.terms {
		e.terms[i].Times *= n
	}
	e.modifier *= n
	return e
}

// reach returns a bound on the size of what the dice come to, explosions aside.
func (e Expr) reach() (n int) {
	for _, t := range e.terms {
		_, high := t.Die.Range()
		n += abs(t.Times) * max(t.Count, 1) * high
	}
	return n
}

func abs(n int) int { return max(n, -n) }
