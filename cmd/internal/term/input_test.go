package term

import (
	"bufio"
	"io"
	"strings"
	"testing"

	"peril/engine/line"
)

func TestPlainLinesAreWholeOrTooLong(t *testing.T) {
	longest := strings.Repeat("x", line.MaxLength)
	r := bufio.NewReader(strings.NewReader(longest + "\r\n" + strings.Repeat(longest, 10) + "\n\nlast"))
	if text, err := readLine(r); text != longest || err != nil {
		t.Errorf("the longest line came as %d bytes, %v", len(text), err)
	}
	if text, err := readLine(r); len(text) <= line.MaxLength || len(text) > 2*line.MaxLength || err != nil {
		t.Errorf("an overlong line came as %d bytes, %v", len(text), err)
	}
	for _, want := range []string{"", "last"} {
		if text, err := readLine(r); text != want || err != nil {
			t.Errorf("got %q, %v; want %q", text, err, want)
		}
	}
	if _, err := readLine(r); err != io.EOF {
		t.Errorf("at the end, got %v", err)
	}
}
