package rules

import (
	"fmt"
	"slices"

	"peril/engine"
)

// A transcript is what a command has told so far.
type transcript struct {
	reports []engine.Report
	shown   int // how many of them prompts have shown
}

// Quiet reports whether nobody reads what is told now, so that the rules need not
// word it.
func (r *Run) Quiet() bool { return r.out == nil }

// Report adds to what the running command has to tell.
func (r *Run) Report(report engine.Report) {
	if r.Notice(); r.out != nil {
		r.out.reports = append(r.out.reports, report.Tidy())
	}
}

// Reportf is Report for plain text, worded as by fmt.Sprintf.
func (r *Run) Reportf(kind engine.ReportKind, format string, args ...any) {
	if r.out != nil {
		r.Report(engine.Report{Kind: kind, Text: fmt.Sprintf(format, args...)})
	}
}

// Tell reports a result, with its cause if it has one.
func (r *Run) Tell(text string) {
	if r.Notice(); r.out != nil {
		r.Report(engine.Report{Kind: engine.InfoReport, Text: text, Cause: r.cause()})
	}
}

// Detail is Tell for what an account of play leaves out.
func (r *Run) Detail(text string) {
	if r.Notice(); r.out != nil {
		r.Report(engine.Report{Kind: engine.InfoReport, Text: text, Cause: r.cause(), Bookkeeping: true})
	}
}

// Trace reports a step of the rules' working, if that was asked for.
func (r *Run) Trace(format string, args ...any) {
	if r.Input.Trace {
		r.Report(engine.Report{Kind: engine.TraceReport, Text: fmt.Sprintf(format, args...), Value: r.depth})
	}
}

// Notice records that the running trait has done something, which a simulation
// counts. Telling and changing do so by themselves.
func (r *Run) Notice() {
	if r.locked == nil && r.arriving == nil {
		r.acts++
	}
}

// Because gives the cause of the changes that the running hook or command makes
// from here on.
func (r *Run) Because(cause string) { r.actor.cause = cause }

func (r *Run) cause() string {
	if a := r.actor; a.cause == "" && a.slot.Trait != nil {
		return a.slot.Name()
	}
	return r.actor.cause
}

// Reports returns all that the command has told, and the part of that which no
// prompt has shown.
func (r *Run) Reports() (all, unshown []engine.Report) {
	return r.log.reports, r.log.reports[r.log.shown:]
}

// Capture returns what f reports, and keeps that out of the command's own.
func (r *Run) Capture(f func() error) ([]engine.Report, error) {
	start := len(r.log.reports)
	err := f()
	captured := slices.Clone(r.log.reports[start:])
	r.log.reports = r.log.reports[:start]
	return captured, err
}
