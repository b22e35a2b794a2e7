package words

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

// ErrNotText is Decode's answer to a file that no text editor wrote.
var ErrNotText = errors.New("this is not a text file; save it as plain text (UTF-8)")

// Decode returns the text of a file however an editor saved it: UTF-8 or
// UTF-16, with or without a byte order mark, or Windows-1252. In the result,
// lines end in "\n" and accents are composed.
func Decode(file []byte) (string, error) {
	if utf8.Valid(file) && !bytes.ContainsAny(file, "\x00\x1a\r") && !bytes.Contains(file, []byte("\uFEFF")) {
		return norm.NFC.String(string(file)), nil // as nearly every file is
	}
	decoded, err := encodingOf(file).NewDecoder().Bytes(file)
	if err != nil || bytes.IndexByte(decoded, 0) >= 0 {
		return "", ErrNotText
	}
	text := strings.TrimSuffix(string(decoded), "\x1a") // the end-of-file mark of DOS
	text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\uFEFF", "").Replace(text)
	return norm.NFC.String(text), nil
}

func encodingOf(file []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(file, []byte{0xff, 0xfe}), len(file) > 1 && file[0] != 0 && file[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(file, []byte{0xfe, 0xff}), len(file) > 1 && file[0] == 0 && file[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case bytes.HasPrefix(file, []byte("\uFEFF")), utf8.Valid(file):
		return unicode.UTF8
	}
	return charmap.Windows1252
}
