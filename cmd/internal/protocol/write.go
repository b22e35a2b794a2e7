package protocol

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"peril/engine/words"
)

// Write writes a value as one line of JSON, in which all that a terminal
// might obey is escaped.
func Write(w io.Writer, value any) error {
	var raw, safe strings.Builder
	encoder := json.NewEncoder(&raw)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	for _, r := range raw.String() {
		if words.IsUnsafe(r) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	_, err := io.WriteString(w, safe.String())
	return err
}
