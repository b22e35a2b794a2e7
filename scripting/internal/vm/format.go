package vm

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// A directive is a conversion in a format, such as %-5.2f.
type directive struct {
	flags     string
	width     int
	precision int // -1 if there is none
	verb      byte
}

// stringFormat is Lua 5.1's, except that %s takes any value, as tostring does,
// and %d refuses a fraction instead of dropping it.
func stringFormat(L *lua.LState) int {
	format := checkString(L, 1)
	buf := make([]byte, 0, 128)
	for arg := 2; ; {
		text, rest, found := strings.Cut(format, "%")
		if buf = append(buf, text...); !found {
			return pushString(L, string(buf))
		}
		if strings.HasPrefix(rest, "%") {
			buf, format = append(buf, '%'), rest[1:]
			continue
		}
		var d directive
		d, format = parseDirective(L, rest)
		if arg > L.GetTop() {
			fail(L, "the text has %%%c, and no value is left for it; for a plain %% sign, write %%%%", d.verb)
		}
		buf = d.append(L, buf, arg)
		checkSize(L, len(buf))
		arg++
	}
}

// parseDirective reads the directive that follows a %, and returns what is left.
func parseDirective(L *lua.LState, s string) (directive, string) {
	i := 0
	for i < len(s) && strings.IndexByte("-+ #0", s[i]) >= 0 {
		i++
	}
	number := func() (n int) {
		for ; i < len(s) && isDigit(s[i]); i++ {
			if n = n*10 + int(s[i]-'0'); n > 99 {
				fail(L, "a width or a precision in a format is at most 99")
			}
		}
		return n
	}
	d := directive{flags: s[:i], precision: -1}
	d.width = number()
	if strings.HasPrefix(s[i:], ".") {
		i++
		d.precision = number()
	}
	if i == len(s) || strings.IndexByte("sdiuoxXceEfgGq", s[i]) < 0 {
		fail(L, "a format cannot contain %s; for a percent sign, write %%%%", quote("%"+s[:min(i+1, len(s))]))
	}
	d.verb = s[i]
	return d, s[i+1:]
}

// append appends argument arg as d directs.
func (d directive) append(L *lua.LState, buf []byte, arg int) []byte {
	switch d.verb {
	case 's':
		s := ToString(L, L.Get(arg))
		if d.precision >= 0 {
			s = s[:min(d.precision, len(s))]
		}
		return d.pad(buf, s)
	case 'q':
		escapes := strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)
		return append(buf, `"`+escapes.Replace(checkString(L, arg))+`"`...)
	case 'c':
		return d.pad(buf, string([]byte{checkByte(L, arg)}))
	case 'd', 'i':
		n := int64(CheckInt(L, arg))
		if d.flags == "" && d.width == 0 && d.precision < 0 {
			return strconv.AppendInt(buf, n, 10)
		}
		return append(buf, d.sprintf('d', n)...)
	case 'u', 'o', 'x', 'X':
		n, drop := uint64(CheckInt(L, arg)), "+ "
		if n == 0 {
			drop += "#"
		}
		d.flags = strings.Join(strings.FieldsFunc(d.flags, func(r rune) bool { return strings.ContainsRune(drop, r) }), "")
		if d.verb == 'u' {
			d.verb = 'd'
		}
		return append(buf, d.sprintf(d.verb, n)...)
	}
	f := checkNumber(L, arg)
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return d.pad(buf, formatNumber(f))
	}
	if d.precision < 0 {
		d.precision = 6
	}
	return append(buf, d.sprintf(d.verb, f)...)
}

func (d directive) sprintf(verb byte, number any) string {
	if d.precision < 0 {
		return fmt.Sprintf("%"+d.flags+"*"+string(verb), d.width, number)
	}
	return fmt.Sprintf("%"+d.flags+"*.*"+string(verb), d.width, d.precision, number)
}

// pad appends s, filled out to d's width in bytes.
func (d directive) pad(buf []byte, s string) []byte {
	if len(s) >= d.width {
		return append(buf, s...)
	}
	gap := strings.Repeat(" ", d.width-len(s))
	if strings.Contains(d.flags, "-") {
		return append(append(buf, s...), gap...)
	}
	return append(append(buf, gap...), s...)
}
