package term

import (
	"github.com/dustin/go-humanize/english"

	"peril/engine"
)

// RevealCommand is what the user is told to type to see withheld reports.
const RevealCommand = "secrets"

// SetDiscreet says whether to withhold secret reports, for a terminal that the
// players can see. Only their number is shown, until Reveal is called.
func (c *Console) SetDiscreet(on bool) { c.out.discreet = on }

// Discreet reports whether secret reports are being withheld.
func (c *Console) Discreet() bool { return c.out.discreet }

// Reveal prints the reports withheld since it was last called, or says that
// there are none.
func (c *Console) Reveal() {
	c.release()
	c.out.reveal()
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
		shown[at].Text = "(" + english.Plural(count, "secret", "") + " for the GM; type " + RevealCommand + " to look)"
	}
	return shown
}
