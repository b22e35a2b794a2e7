package web

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/natefinch/atomic"

	"peril/engine/state"
)

// A page is one of the three that a table serves. It starts the path of its link.
type page string

const (
	screenPage page = "screen"
	playerPage page = "join"
	gmPage     page = "gm"
)

// seatsExtension is added to a save's path to name the file of its keys and seats.
const seatsExtension = ".seats"

// keyLength is in characters of five bits each: few enough to type into a television.
const keyLength = 16

// A register is what a table remembers through a restart.
type register struct {
	Cookie string            `json:"cookie"` // its name, which keeps apart two tables on one machine
	Keys   map[page]string   `json:"keys"`
	Seats  map[string][]hero `json:"seats"` // by visitor
}

// A hero is a character that a seat holds. Its ID is zero while nobody of that
// name is in the party, as after an undo.
type hero struct {
	ID   state.ID `json:"id"`
	Name string   `json:"name"`
}

func newKey() string { return strings.ToLower(rand.Text()[:keyLength]) }

// readRegister reads the file at path, or starts a register if there is none.
func readRegister(path string) (register, error) {
	r := register{Cookie: "peril-" + newKey(), Seats: map[string][]hero{}}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		r.Keys = map[page]string{screenPage: newKey(), playerPage: newKey(), gmPage: newKey()}
		return r, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	if err == nil && (r.Seats == nil || min(len(r.Keys[screenPage]), len(r.Keys[playerPage]), len(r.Keys[gmPage])) < keyLength) {
		err = errors.New("part of it is missing")
	}
	if err != nil {
		return r, fmt.Errorf("cannot read the table's seats from %s: %w; delete that file to start with new links and empty seats", path, err)
	}
	return r, nil
}

// write replaces the file at path. A new one can be read only by its owner.
func (r *register) write(path string) error {
	data, err := json.Marshal(r)
	if err == nil && path != "" {
		err = atomic.WriteFile(path, bytes.NewReader(data))
	}
	if err != nil {
		return fmt.Errorf("the table's links and seats will not outlast a restart: %w", err)
	}
	return nil
}

func (r *register) clone() register {
	c := register{r.Cookie, maps.Clone(r.Keys), maps.Clone(r.Seats)}
	for id, heroes := range c.Seats {
		c.Seats[id] = slices.Clone(heroes)
	}
	return c
}

func (r *register) equal(other register) bool {
	return maps.Equal(r.Keys, other.Keys) && maps.EqualFunc(r.Seats, other.Seats, slices.Equal)
}

// characters returns all those in the party who have a player, in order.
func (r *register) characters() (ids []state.ID) {
	for _, heroes := range r.Seats {
		for _, h := range heroes {
			if h.ID != 0 {
				ids = append(ids, h.ID)
			}
		}
	}
	slices.Sort(ids)
	return ids
}

// opens reports whether key is that of a page.
func (r *register) opens(p page, key string) bool {
	want, ok := r.Keys[p]
	return ok && subtle.ConstantTimeCompare([]byte(want), []byte(key)) == 1
}

// visitorID names the holder of a cookie, without giving the cookie away.
func visitorID(p page, cookie string) string {
	sum := sha256.Sum256([]byte(string(p) + " " + cookie))
	return hex.EncodeToString(sum[:16])
}
