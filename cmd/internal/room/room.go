// Package room is a game with its save, and the people round it. Every front end
// plays through one.
//
// Nothing here waits for a person. A command that needs an answer is kept as a
// draft, and is run again from the saved state each time that an answer comes.
package room

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"peril/cmd/internal/balance"
	"peril/engine"
	"peril/engine/save"
	"peril/scripting"
)

// A Config is what a room is opened with.
type Config struct {
	Packs   scripting.Options
	Rules   engine.Rules   // in place of Packs, if they are loaded already
	Options engine.Options // Seed is for a new game; a save has its own
	Save    string         // opened if it exists, else kept from the first step; "" keeps nothing

	ReadOnly bool // only read the save, which may be in play elsewhere
	NoSync   bool // the save is about to be thrown away, so need not reach the disk
}

// A Room is one game in play. It is safe for concurrent use.
type Room struct {
	mu      sync.Mutex
	config  Config
	rules   engine.Rules
	game    *engine.Game
	history *save.History

	revision int // rises with every change to the game, an undo included
	views    views
	seats    seats
	drafts   drafts
	listeners
}

// Open loads the save and the packs, with any that the save names. What the GM
// should know of them comes as reports.
func Open(ctx context.Context, config Config) (*Room, []engine.Report, error) {
	history, err := config.openHistory()
	if err != nil {
		return nil, nil, err
	}
	r := &Room{config: config, rules: config.Rules, history: history}
	news, err := r.resume(ctx)
	if err != nil {
		return nil, news, errors.Join(err, r.Close())
	}
	return r, news, nil
}

func (c Config) openHistory() (history *save.History, err error) {
	header := save.Header{Seed: c.Options.Seed, Settings: c.Options.Settings}
	switch {
	case c.Save == "":
		history = save.New(header)
	case c.ReadOnly:
		history, err = save.Read(c.Save)
	default:
		history, err = save.Open(c.Save, header)
	}
	if err == nil {
		history.NoSync = c.NoSync
		history.UseSettings(c.Options.Settings)
	}
	return history, err
}

// resume brings the game to where the history leaves off.
func (r *Room) resume(ctx context.Context) (news []engine.Report, err error) {
	if torn := r.history.Torn(); torn > 0 {
		news = append(news, warning("%s:%d: the last line was cut short, and has been dropped; every command before it is there", r.config.Save, torn))
	}
	found := loaded{rules: r.rules}
	if r.rules == nil {
		if found, err = r.config.loadPacks(r.history.Packs()); err != nil {
			return news, err
		}
	}
	r.rules, news = found.rules, append(news, found.warnings...)
	if err := r.restore(); err != nil {
		return news, err
	}
	if err := checkNewFields(r.game.Model(), r.history.Packs()); err != nil {
		return news, err
	}
	changes, err := r.notePacks(ctx, found.absent)
	if news = append(news, changes...); err != nil || r.game.Model().Round() == 0 {
		return news, err
	}
	// The engine applies settings as a scene starts, and this one has started.
	for _, set := range r.config.Options.Settings {
		if _, err := r.game.Try(ctx, engine.Input{Line: "expect rules." + set.Path + " " + set.Value}); err == nil {
			continue
		}
		result, err := r.game.Run(ctx, engine.Input{Line: "set rules." + set.Path + " " + set.Value, Commit: r.history.Commit})
		if err != nil {
			return news, fmt.Errorf("--set %s: %w", set.Path, err)
		}
		news = append(news, result.Reports...)
	}
	return news, nil
}

// restore replaces the game with one made from the history.
func (r *Room) restore() error {
	options := r.config.Options
	options.Seed, options.Remembered = r.history.Header().Seed, r.history.Settings()
	if r.game != nil {
		r.game.Close()
		options.Settings = r.game.Options().Settings
	}
	r.game = engine.New(r.rules, options)
	return r.history.Restore(r.game)
}

func warning(format string, args ...any) engine.Report {
	return engine.Reportf(engine.WarningReport, format, args...)
}

// Close releases the rules and the save.
func (r *Room) Close() error {
	defer r.lock()()
	if r.game != nil {
		r.game.Close()
	}
	return r.history.Close()
}

func (r *Room) lock() (unlock func()) {
	r.mu.Lock()
	return r.mu.Unlock
}

// Reopen forgets the game, and reads it again from its save.
func (r *Room) Reopen() error {
	defer r.lock()()
	if err := r.history.Close(); err != nil {
		return err
	}
	history, err := r.config.openHistory()
	if err != nil {
		return err
	}
	r.history = history
	r.revision++
	return r.restore()
}

// Fork returns a second room that stands where r does, and has no save.
func (r *Room) Fork() *Room {
	defer r.lock()()
	return &Room{config: r.config, rules: r.rules, game: r.game.Clone(r.game.Options()), history: r.history.Fork(), seats: r.seats.clone()}
}

// Read calls f with the game and its history, which it must not change or keep.
// The room waits meanwhile, so slow work should use a [Room.Snapshot].
func (r *Room) Read(f func(*engine.Game, *save.History) error) error {
	defer r.lock()()
	return f(r.game, r.history)
}

// Snapshot returns a copy of the game as it stands, and how it got there.
func (r *Room) Snapshot() balance.Table {
	defer r.lock()()
	options := r.game.Options()
	header := save.Header{Seed: r.history.Header().Seed, Settings: options.Settings, Packs: r.history.Packs()}
	return balance.Table{Rules: r.rules, Game: r.game.Clone(options), Header: header, Steps: r.history.Fork().Steps}
}

// UseSettings changes the settings that are laid over each scene as it starts,
// without saving them. It returns a function that puts the old ones back.
func (r *Room) UseSettings(more engine.Assignment) (restore func()) {
	use := func(settings func([]engine.Assignment) []engine.Assignment) {
		defer r.lock()()
		options := r.game.Options()
		options.Settings = settings(options.Settings)
		r.game.Close()
		r.game = r.game.Clone(options)
	}
	use(func(old []engine.Assignment) []engine.Assignment { return append(slices.Clip(old), more) })
	return func() { use(func(all []engine.Assignment) []engine.Assignment { return all[:len(all)-1] }) }
}

// SavePath returns the file that the game is kept in, or "".
func (r *Room) SavePath() string {
	defer r.lock()()
	return r.history.Path()
}

// Steps returns how many steps are in force.
func (r *Room) Steps() int {
	defer r.lock()()
	return r.history.Len()
}
