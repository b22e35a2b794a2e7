package shell

import (
	"bufio"
	"context"
	"io"
	"strings"

	"peril/engine/line"
	"peril/engine/words"
)

// IsBadLine reports whether a LineReader's error is about one line only.
func IsBadLine(err error) bool { return err == line.ErrTooLong || err == words.ErrNotText }

// A LineReader returns each line of a stream as soon as it arrives, decoded as
// a file would be, in a bounded space.
type LineReader struct {
	number int // of the last line returned

	in       *bufio.Reader
	skipping bool          // the rest of a line that was too long
	more     []string      // lines that came with the last, ending in CR alone
	reading  chan received // a read that has yet to be collected
}

type received struct {
	text string
	err  error
}

// lineRoom holds the longest line with a byte order mark and CRLF.
const lineRoom = line.MaxLength + len("\uFEFF\r\n")

// NewLineReader returns a LineReader of r.
func NewLineReader(r io.Reader) *LineReader {
	return &LineReader{in: bufio.NewReaderSize(words.NewReader(r), lineRoom)}
}

// Next is like Read, but gives up when ctx ends.
func (r *LineReader) Next(ctx context.Context) (string, error) {
	if r.reading == nil {
		reading := make(chan received, 1)
		r.reading = reading
		go func() {
			text, err := r.Read()
			reading <- received{text, err}
		}()
	}
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case got := <-r.reading:
		r.reading = nil
		r.number++
		return got.text, got.err
	}
}

// Read waits for a line. After an error for which [IsBadLine] holds, the next
// can still be read.
func (r *LineReader) Read() (string, error) {
	for len(r.more) == 0 {
		data, err := r.in.ReadSlice('\n')
		skip := r.skipping
		switch r.skipping = err == bufio.ErrBufferFull; {
		case skip && (r.skipping || err == nil):
			continue
		case r.skipping:
			return "", line.ErrTooLong
		case err != nil && (skip || err != io.EOF || len(data) == 0):
			return "", err
		}
		text, err := words.Decode(data)
		if err != nil {
			return "", err
		}
		r.more = strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	}
	text := r.more[0]
	r.more = r.more[1:]
	return text, nil
}
