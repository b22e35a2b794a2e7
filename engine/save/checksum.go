package save

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
)

// A checksum is the CRC-32 of every line so far, each taken up to its seal. It
// runs on from line to line, so that a line lost or moved is noticed too.
type checksum uint32

// sealStart opens the last member of each line. JSON escapes quotes, so no text
// can hold it.
const (
	sealStart  = `,"sum":"`
	sealLength = len(sealStart + `01234567"}`)
)

// seal takes body into the sum, and returns what ends its line.
func (sum *checksum) seal(body []byte) string {
	*sum = checksum(crc32.Update(uint32(*sum), crc32.IEEETable, body))
	return fmt.Sprintf(`%s%08x"}`, sealStart, uint32(*sum))
}

// verify takes the next line, without its line ending, into the sum.
func (sum *checksum) verify(line []byte) error {
	end := len(line) - sealLength
	if end < 0 || string(line[end:]) != sum.seal(line[:end]) {
		return errors.New("its checksum is wrong, so it has been altered or a line before it is missing")
	}
	return nil
}

// encode returns the lines of the header, if there is one, and the records.
func (sum *checksum) encode(header *Header, records []record) ([]byte, error) {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	put := func(e entry) error {
		start := lines.Len()
		if err := encoder.Encode(e); err != nil {
			return err
		}
		lines.Truncate(lines.Len() - len("}\n"))
		lines.WriteString(sum.seal(lines.Bytes()[start:]) + "\n")
		return nil
	}
	if header != nil {
		if err := put(header.entry()); err != nil {
			return nil, err
		}
	}
	for _, r := range records {
		if err := put(r.entry()); err != nil {
			return nil, err
		}
	}
	return lines.Bytes(), nil
}
