package term

import (
	"fmt"
	"strings"

	"rsc.io/qr"
)

// quietZone is the light border that a scanner needs, in modules.
const quietZone = 4

// QR prints a QR code of text, such as a link. It fails if the window is too
// narrow for it.
func (c *Console) QR(text string) error {
	c.release(0)
	return c.out.QR(text)
}

// QR prints a QR code of text, two modules to a character. In colour it is black
// on white whatever the terminal's theme; without, it suits a dark background.
func (p *Printer) QR(text string) error {
	code, err := qr.Encode(text, qr.L)
	if err != nil {
		return fmt.Errorf("cannot make a QR code: %w", err)
	}
	end := code.Size + quietZone
	if p.resize(); end+quietZone > p.width {
		return fmt.Errorf("the QR code needs a window %d columns wide, and this one has %d", end+quietZone, p.width)
	}
	// Colours 231 and 16 are fixed, where a theme may change the first 16.
	const whiteOnBlack style = "38;5;231;48;5;16"
	for y := -quietZone; y < end; y += 2 {
		var row strings.Builder
		for x := -quietZone; x < end; x++ {
			row.WriteString(halfBlocks(!code.Black(x, y), !code.Black(x, y+1)))
		}
		p.write(p.paint(whiteOnBlack, row.String()))
	}
	return nil
}

// halfBlocks returns the character that has those halves filled.
func halfBlocks(top, bottom bool) string {
	switch {
	case top && bottom:
		return "█"
	case top:
		return "▀"
	case bottom:
		return "▄"
	}
	return " "
}
