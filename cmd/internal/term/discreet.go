package term

import (
	"context"
	"errors"
	"strings"

	"github.com/dustin/go-humanize/english"

	"peril/cmd/internal/shell"
	"peril/engine"
	"peril/engine/line"
)

// SecretsCommand returns the command that keeps secret reports off a terminal that
// the players can see. Only their number is then shown, until the GM asks for them.
func (c *Console) SecretsCommand() shell.Command {
	return shell.Command{
		Usage: "secrets [hide|show]", Example: "secrets hide", Words: []string{"hide", "show"},
		Help: "With hide, keeps notes and other secrets off this terminal, for when the players can see it. Alone, it shows those that have been kept back. With show, they come as usual again.",
		Run: func(_ context.Context, sh *shell.Shell, l line.Line) error {
			switch word := strings.ToLower(strings.Join(l.Args, " ")); word {
			case "hide":
				c.out.discreet = true
				sh.Print(engine.Reportf(engine.InfoReport, "Secrets are kept back from now on; type secrets to look at them."))
			case "", "show":
				c.out.discreet = c.out.discreet && word == ""
				c.release(0)
				c.out.reveal()
			default:
				return errors.New("write it as secrets, secrets hide or secrets show")
			}
			return nil
		},
	}
}

func (p *Printer) reveal() {
	if p.withheld == nil {
		p.print([]engine.Report{{Kind: engine.InfoReport, Text: "No secrets are waiting to be shown."}})
	}
	p.print(p.withheld)
	p.withheld = nil
}

// withheldReport stands in for secret reports.
const withheldReport engine.ReportKind = "withheld"

// withhold keeps the secret reports for reveal. It returns the others, with a
// count of the secrets in place of the first.
func (p *Printer) withhold(reports []engine.Report) (shown []engine.Report) {
	count, at := 0, 0
	for _, r := range reports {
		if !r.Secret && r.Kind != engine.NoteReport {
			shown = append(shown, r)
			continue
		}
		if count++; count == 1 {
			at, shown = len(shown), append(shown, engine.Report{Kind: withheldReport})
		}
		p.withheld = append(p.withheld, r)
	}
	if count > 0 {
		shown[at].Text = "(" + english.Plural(count, "secret", "") + " for the GM; type secrets to look)"
	}
	return shown
}
