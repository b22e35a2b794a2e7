package workshop

import (
	"bytes"
	"context"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"peril/engine/rules"
	"peril/engine/state"
	"peril/packs"
	"peril/scripting"
)

// describe fills in a template with the Lua API: api.md.tmpl for the manual, or
// peril.lua.tmpl for the Lua Language Server.
func describe(ctx context.Context, file string) ([]byte, error) {
	r, err := scripting.Describe(ctx)
	if err != nil {
		return nil, err
	}
	t, err := template.New(file).Funcs(template.FuncMap{
		"aliases":   aliases,
		"cell":      strings.NewReplacer("|", `\|`, "\n", " ").Replace,
		"signature": signature,
		"module":    module,
		"receiver":  receiver,
		"merged":    merged,
		"contains":  slices.Contains[[]string],
		"events": func(pack string) []*rules.EventType {
			return slices.DeleteFunc(slices.Clone(r.Events.All()), func(t *rules.EventType) bool { return t.Pack != pack })
		},
		"eventPacks": func() (names []string) {
			for _, t := range r.Events.All() {
				if !slices.Contains(names, t.Pack) {
					names = append(names, t.Pack)
				}
			}
			return names
		},
		"default": func(f *state.Field) string {
			if state.IsNone(f.Default) {
				return ""
			}
			return f.Default.String()
		},
	}).ParseFS(templates, "templates/"+file)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = t.Execute(&text, r)
	return text.Bytes(), err
}

// aliases are the types that signatures name and no class declares.
func aliases() []scripting.Member {
	return []scripting.Member{{
		Name: "peril.Which", Type: `"highest"|"lowest"|integer|string|peril.Dice`,
		Help: "Picks a die of a pool: the largest, the smallest, a position, or a size such as `\"d8\"`.",
	}}
}

// receiver returns what the manual calls a value of a class, or "" if the class
// is a table that a pack writes.
func receiver(class string) string {
	return map[string]string{
		"peril.Trait": "self", "peril.Event": "e", "peril.Entity": "entity", "peril.Dice": "dice",
		"peril.Hand": "hand", "peril.HandDie": "d", "peril.Table": "t", "peril.Odds": "odds", "peril.Page": "page", "peril.Line": "line",
	}[class]
}

var selfParameter = regexp.MustCompile(`^fun\(self: [\w.]+(, )?`)

// signature returns a member as it is called or read, after its owner's name.
// With no owner it is a key of a table.
func signature(owner string, m scripting.Member) string {
	switch {
	case owner != "" && selfParameter.MatchString(m.Type):
		return owner + ":" + m.Name + selfParameter.ReplaceAllString(m.Type, "(")
	case owner != "" && strings.HasPrefix(m.Type, "fun("):
		return owner + "." + m.Name + strings.TrimPrefix(m.Type, "fun")
	case owner != "":
		return owner + "." + m.Name + ": " + m.Type
	}
	return m.Name + ": " + m.Type
}

// merged returns one type of event for each short name. Where games share a
// name, it has the fields of both.
func merged(all []*rules.EventType) (events []*rules.EventType) {
	for _, t := range all {
		i := slices.IndexFunc(events, func(old *rules.EventType) bool { return old.Short == t.Short })
		if i < 0 {
			i, events = len(events), append(events, &rules.EventType{Ref: t.Ref, Help: t.Help})
		}
		for _, f := range t.Fields {
			if !slices.ContainsFunc(events[i].Fields, func(old rules.EventField) bool { return old.Name == f.Name }) {
				events[i].Fields = append(events[i].Fields, f)
			}
		}
	}
	return events
}

var (
	annotatedFunction = regexp.MustCompile(`(?m)((?:^---.*\n)+)function \w+\.(\w+)\((.*)\)`)
	helpLine          = regexp.MustCompile(`(?m)^---([^@].*)`)
	parameterLine     = regexp.MustCompile(`(?m)^---@param (\S+) (fun\(.*\)|table<.*>|\S+) ?(.*)`)
)

// module returns the annotated functions of a bundled file, named as require
// takes it.
func module(name string) (members []scripting.Member, err error) {
	source, err := fs.ReadFile(packs.FS(), strings.Replace(name, ":", "/", 1)+".lua")
	for _, f := range annotatedFunction.FindAllStringSubmatch(strings.ReplaceAll(string(source), "\r", ""), -1) {
		var help, parameters []string
		for _, l := range helpLine.FindAllStringSubmatch(f[1], -1) {
			help = append(help, l[1])
		}
		for _, p := range parameterLine.FindAllStringSubmatch(f[1], -1) {
			if parameters = append(parameters, p[1]+": "+p[2]); p[3] != "" {
				help = append(help, "`"+strings.TrimSuffix(p[1], "?")+"`: "+p[3]+".")
			}
		}
		members = append(members, scripting.Member{Name: f[2], Type: "fun(" + strings.Join(parameters, ", ") + ")", Help: strings.Join(help, " ")})
	}
	return members, err
}
