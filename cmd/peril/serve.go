package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"peril/cmd/internal/home"
	"peril/cmd/internal/shell"
	"peril/cmd/internal/term"
	"peril/cmd/internal/web"
	"peril/engine"
	"peril/engine/words"
)

func serveCommand() *cobra.Command {
	var s server
	c := &cobra.Command{
		Use:   "serve [SCENE]",
		Short: "Run a game for phones and browsers, with no prompt",
		Long: "Run a shared table until interrupted, and print its links.\n" +
			"It starts SCENE, or carries on with the game that --save names; with neither, your last game.",
		Example:           "  peril serve tutorial\n  peril serve --save friday.peril --listen 127.0.0.1:7420 --url https://table.example.org",
		Args:              arguments(0, 1),
		ValidArgsFunction: first(s.completing(playable)),
		RunE: func(c *cobra.Command, args []string) error {
			s.scene = strings.Join(args, "")
			return s.serve(c.Context())
		},
	}
	s.gameFlags(c)
	s.jsonFlag(c)
	c.Flags().StringVar(&s.listen, "listen", "", "listen at `ADDRESS`, as HOST:PORT; port 0 picks a free one (default: every network, port 7420)")
	c.Flags().StringVar(&s.url, "url", "", "the `URL` of a tunnel or a reverse proxy that leads here")
	return c
}

// A server runs a table with no terminal.
type server struct {
	options
	scene, listen, url string
}

// newsKept is how much news may wait for a standard error that nobody is reading.
const newsKept = 64

func (s *server) serve(ctx context.Context) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := s.findSave(); err != nil {
		return err
	}
	log := term.NewPrinter(os.Stderr)
	warnings := func(reports []engine.Report) {
		for _, r := range reports {
			if r.Kind == engine.WarningReport {
				log.Print([]engine.Report{r})
			}
		}
	}
	return s.withShell(ctx, shell.Config{Print: warnings}, func(sh *shell.Shell) (err error) {
		if err := s.begin(ctx, sh); err != nil {
			return err
		}
		news := make(chan []engine.Report, newsKept)
		table, err := web.Open(web.Config{Room: sh.Room(), Address: s.listen, URL: s.url, Tell: func(reports ...engine.Report) {
			select {
			case news <- reports:
			default:
			}
		}})
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, table.Close()) }()
		if err := s.printLinks(table.Links()); err != nil {
			return err
		}
		for {
			select {
			case <-ctx.Done():
				return nil
			case reports := <-news:
				log.Print(reports)
			}
		}
	})
}

// findSave settles which save to play, where --save names none.
func (s *server) findSave() error {
	if s.save != "" {
		return nil
	}
	folder, err := home.Find()
	if err != nil {
		return err
	}
	if s.scene != "" {
		s.save, err = folder.NewSave(s.scene)
	} else {
		s.save = folder.Last()
	}
	return err
}

// begin starts the scene, unless the save has a game in it.
func (s *server) begin(ctx context.Context, sh *shell.Shell) error {
	m := sh.Room().Snapshot().Game.Model()
	switch {
	case m.Round() > 0 || sh.Room().Undone() > 0:
		if now := m.SceneDef(); s.scene != "" && (now == nil || !words.Same(s.scene, now.Short) && !words.Same(s.scene, now.Name)) {
			warn("%s was not started, as the save has a game in it; change scene from the GM's page", s.scene)
		}
		return nil
	case s.scene == "":
		return usageError{errors.New("there is no game to carry on with; name a scene, as in peril serve tutorial")}
	}
	scene, def, err := findPlayable(m.Content, s.scene)
	if def != nil {
		err = cmp.Or(err, errors.New(def.Name+" is not a scene; serve a scene, and add it from the GM's page"))
	}
	if err != nil {
		return err
	}
	return sh.Exec(ctx, sceneOpening(m.Content, scene).line)
}

func (s *server) printLinks(links web.Links) error {
	if s.json {
		return json.NewEncoder(os.Stdout).Encode(links)
	}
	out := term.NewPrinter(os.Stdout)
	if err := out.QR(links.Join); err != nil {
		warn("%v", err)
	}
	out.Print(append(linkReports(links), report(engine.ValueReport, "The game is saved in %s as it goes. Ctrl-C stops the table.", s.save)))
	return out.Err()
}
