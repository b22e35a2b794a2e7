package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"peril/cmd/internal/shell"
	"peril/cmd/internal/term"
	"peril/cmd/internal/web"
	"peril/engine"
	"peril/engine/line"
	"peril/engine/state"
)

// sharing is the share command, and the table that it has opened, if any.
type sharing struct {
	console *term.Console
	table   *web.Table
}

func (s *sharing) command() shell.Command {
	return shell.Command{
		Usage:   "share [ADDRESS] [URL]|off|who|yes|no|free NAME|cover NAME|new",
		Example: "share who",
		Words:   []string{"off", "who", "yes", "no", "free", "cover", "new"},
		Help: "Lets friends play from their phones, and prints a QR code and the links. URL is a tunnel's or a proxy's. " +
			"With off it stops; who lists the seats; yes and no answer a device that asks to take one over; free empties one; " +
			"cover takes an offline player's suggestions until they are back; new changes the links.",
		Run: s.run,
	}
}

func (s *sharing) run(ctx context.Context, sh *shell.Shell, l line.Line) error {
	word := strings.ToLower(l.Arg(0))
	most, known := map[string]int{"off": 1, "who": 1, "new": 1, "yes": 2, "no": 2, "free": 2, "cover": 2}[word]
	switch {
	case !known:
		return s.open(sh, l)
	case s.table == nil:
		return errors.New("nothing is shared; type share to open the table")
	case len(l.Args) > most:
		return fmt.Errorf("%s is one word too many; a name with spaces takes quotes", l.Args[most])
	}
	switch word {
	case "off":
		defer sh.Print(report(engine.InfoReport, "The table is closed. Typing share opens it again, with the same links and seats."))
		return s.close()
	case "new":
		if err := s.table.ChangeLinks(); err != nil {
			return err
		}
		s.invite(sh)
		return nil
	case "yes", "no", "free", "cover":
		if err := s.changeSeat(ctx, sh, word, l.Arg(1)); err != nil {
			return err
		}
	}
	who, err := s.table.Who(ctx)
	sh.Print(who...)
	return err
}

func (s *sharing) changeSeat(ctx context.Context, sh *shell.Shell, verb, whose string) error {
	if verb == "yes" || verb == "no" {
		number, err := strconv.Atoi(whose)
		if whose != "" && (err != nil || number < 1) {
			return fmt.Errorf("write it as share %s, or add the number of a request; share who lists them", verb)
		}
		return s.table.Decide(ctx, number, verb == "yes")
	}
	character, err := findCharacter(sh, whose)
	if err != nil {
		return err
	}
	if verb == "free" {
		return s.table.Free(ctx, character)
	}
	return s.table.Cover(ctx, character)
}

func findCharacter(sh *shell.Shell, name string) (state.ID, error) {
	if name != "" {
		if seat, err := sh.Room().FindSeat(line.Quote(name)); err != nil {
			return 0, err
		} else if len(seat.Characters) == 1 {
			return seat.Characters[0], nil
		}
	}
	return 0, errors.New("name one member of the party; share who lists them")
}

// open starts the table or, if it is running, shows its links again.
func (s *sharing) open(sh *shell.Shell, l line.Line) (err error) {
	config := web.Config{Room: sh.Room(), Tell: func(news ...engine.Report) { s.console.Announce(news) }}
	for i := range l.Args {
		field := &config.Address
		if strings.Contains(l.Arg(i), "://") {
			field = &config.URL
		}
		if *field != "" {
			return errors.New("write it as share, share 192.168.1.20:7420 or share https://table.example.org")
		}
		*field = l.Arg(i)
	}
	if s.table != nil && len(l.Args) > 0 {
		return errors.New("the table is open already; to move it, type share off first")
	}
	if s.table == nil {
		if s.table, err = web.Open(config); err != nil {
			return err
		}
	}
	s.invite(sh)
	return nil
}

func (s *sharing) invite(sh *shell.Shell) {
	links := s.table.Links()
	if err := s.console.QR(links.Join); err != nil {
		sh.Print(report(engine.WarningReport, "%v", err))
	}
	sh.Print(linkReports(links)...)
}

func (s *sharing) close() error {
	table := s.table
	if s.table = nil; table == nil {
		return nil
	}
	return table.Close()
}

// linkReports lists a table's links, as values so that none is broken across lines.
func linkReports(links web.Links) []engine.Report {
	reports := []engine.Report{report(engine.ValueReport, "Players  %s", links.Join)}
	for _, other := range links.Others {
		reports = append(reports, report(engine.ValueReport, "     or  %s", other))
	}
	gm := report(engine.ValueReport, "GM only  %s", links.GM)
	gm.Secret = true
	reports = append(reports, report(engine.ValueReport, "Screen   %s", links.Screen), gm)
	if links.Local {
		reports = append(reports, report(engine.TipReport, "Only this machine can open these links."))
	}
	return reports
}
