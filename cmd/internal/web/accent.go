package web

import (
	"fmt"
	"math"
	"net/http"
	"strconv"
)

const defaultAccent = "#6741d9"

// A colour is red, green and blue, each from 0 to 1.
type colour [3]float64

// serveAccent sends the style sheet for a pack's colour. Whatever that is, the
// deep shade carries white text, and the bright one can be read on a dark page.
func serveAccent(w http.ResponseWriter, r *http.Request, _ caller) {
	rgb, err := strconv.ParseUint(r.PathValue("colour"), 16, 24)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	c := colour{float64(rgb>>16) / 255, float64(rgb>>8&255) / 255, float64(rgb&255) / 255}
	w.Header().Set("Content-Type", "text/css; charset=utf-8")
	fmt.Fprintf(w, ":root{--deep:%v;--bright:%v}", c.deep(), c.bright())
}

func (c colour) deep() colour {
	for c.luminance() > 0.125 {
		c = c.towards(0)
	}
	return c
}

func (c colour) bright() colour {
	// Raising all three together keeps it vivid, so white is mixed in only after that.
	for top := max(c[0], c[1], c[2]); c.luminance() < 0.36 && 0 < top && top < 0.97; top *= 1.03 {
		c = colour{c[0] * 1.03, c[1] * 1.03, c[2] * 1.03}
	}
	for c.luminance() < 0.36 {
		c = c.towards(1)
	}
	return c
}

// towards returns the colour a little nearer to black, 0, or to white, 1.
func (c colour) towards(grey float64) colour {
	for i := range c {
		c[i] += (grey - c[i]) * 0.03
	}
	return c
}

// luminance is the relative luminance that WCAG measures contrast by.
func (c colour) luminance() (sum float64) {
	for i, weight := range [...]float64{0.2126, 0.7152, 0.0722} {
		if c[i] <= 0.04045 {
			sum += weight * c[i] / 12.92
		} else {
			sum += weight * math.Pow((c[i]+0.055)/1.055, 2.4)
		}
	}
	return sum
}

func (c colour) String() string {
	return fmt.Sprintf("#%02x%02x%02x", int(math.Round(c[0]*255)), int(math.Round(c[1]*255)), int(math.Round(c[2]*255)))
}
