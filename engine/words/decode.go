package words

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// ErrNotText is Decode's answer to anything but UTF-8 text, or UTF-16 text with
// a byte order mark.
var ErrNotText = errors.New(`this is not UTF-8 text; save it as plain text with the encoding "UTF-8" (in most editors, under Save As)`)

// Decode returns the text of a file. In the result, lines end in "\n" and
// accents are composed. Other encodings are refused, because a wrong guess
// would garble names without a word.
func Decode(file []byte) (string, error) {
	decoded, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), file)
	if err != nil || bytes.IndexByte(decoded, 0) >= 0 {
		return "", ErrNotText
	}
	text := strings.TrimSuffix(string(decoded), "\x1a") // the end-of-file mark of DOS
	text = strings.ReplaceAll(text, "\uFEFF", "")       // files that were joined have a mark each
	for _, lineEnd := range []string{"\r\r\n", "\r\n", "\r"} {
		text = strings.ReplaceAll(text, lineEnd, "\n")
	}
	return norm.NFC.String(text), nil
}

// NewReader returns a stream without its byte order mark, and as UTF-8 if the
// mark is UTF-16's. Give each of its lines to [Decode].
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}
