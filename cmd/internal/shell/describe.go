package shell

import (
	"strings"

	"peril/engine"
	"peril/engine/words"
)

// describeAll explains the command of that name and those that start with it.
func describeAll(all []engine.Command, name string) (reports []engine.Report) {
	for _, exact := range []bool{true, false} {
		for _, c := range all {
			if exact && words.Same(c.Name, name) || !exact && strings.HasPrefix(c.Name, name+" ") {
				reports = append(reports, describe(c)...)
			}
		}
	}
	return reports
}

func describe(c engine.Command) []engine.Report {
	reports := []engine.Report{engine.Reportf(engine.HeadingReport, "%s", c.Usage)}
	if c.Help != "" {
		reports = append(reports, engine.Reportf(engine.InfoReport, "%s", c.Help))
	}
	var ids []string // of neighbours that are explained alike
	for i, q := range c.Questions {
		text := q.Help
		if ids = append(ids, q.ID); i+1 == len(c.Questions) || c.Questions[i+1].Help != text {
			reports, ids = append(reports, item(strings.Join(ids, ", "), text)), nil
		}
	}
	if c.Example != "" {
		reports = append(reports, item("Example", c.Example))
	}
	return reports
}

func item(title, text string) engine.Report {
	r := engine.Reportf(engine.ItemReport, "%s: %s", title, text)
	r.Title, r.New = words.Clean(title), words.Clean(text)
	return r
}
