package scripting

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"peril/engine"
	"peril/engine/rules"
	"peril/engine/state"
	"peril/scripting/internal/vm"
)

func tellingAPI() section {
	const formats = "fun(text: string, ...: any)"
	report := func(kind engine.ReportKind) func(*scope, *lua.LState) int {
		return func(s *scope, L *lua.LState) int {
			s.run.Report(engine.Report{Kind: kind, Text: s.args(L).formatShown(1)})
			return 0
		}
	}
	return section{"Telling and drawing", "Changes announce themselves. Where text is followed by more arguments, they fill it in as in `string.format`, and `%s` takes entities and dice.", []binding{
		{"tell", formats, "Tells a result by the rules.", func(s *scope, L *lua.LState) int {
			s.run.Tell(s.args(L).formatShown(1))
			return 0
		}},
		{"detail", formats, "Tells the working behind a result. An account of play leaves it out, as bookkeeping.", func(s *scope, L *lua.LState) int {
			s.run.Detail(s.args(L).formatShown(1))
			return 0
		}},
		{"because", "fun(text?: string, ...: any)", "Gives the cause of the changes that this hook or command makes from here on. A trait's own name is the cause unless it says otherwise.", func(s *scope, L *lua.LState) int {
			if L.Get(1) == lua.LNil {
				s.run.Because("")
			} else {
				s.run.Because(s.args(L).formatShown(1))
			}
			return 0
		}},
		{"say", formats, "Narrates.", report(engine.SayReport)},
		{"warn", formats, "Warns the table.", report(engine.WarningReport)},
		{"note", formats, "Tells the GM alone. No player sees it, and an export leaves it out.", report(engine.NoteReport)},
		{"tip", formats, "Gives advice that is no part of the story.", report(engine.TipReport)},
		{"draw_item", "fun(title: string, value: any)", "Shows a labelled value.", func(s *scope, L *lua.LState) int {
			s.run.Report(engine.Report{Kind: engine.ItemReport, Title: L.CheckString(1), New: vm.ToString(L, L.CheckAny(2))})
			return 0
		}},
		{"draw_bar", "fun(title: string, value: integer, max: integer)", "Shows a bar.", func(s *scope, L *lua.LState) int {
			s.run.Report(engine.Report{Kind: engine.BarReport, Title: L.CheckString(1), Value: vm.CheckInt(L, 2), Max: vm.CheckInt(L, 3)})
			return 0
		}},
		{"draw_head", "fun(entity: peril.Entity)", "Shows the top of a sheet: the name, and what its definition says of it.", func(s *scope, L *lua.LState) int {
			rules.DrawHead(s.run, s.args(L).entity(1))
			return 0
		}},
		{"draw_fields", "fun(entity: peril.Entity, except?: string[])", "Shows its fields as `show` does by default, but for those named.", func(s *scope, L *lua.LState) int {
			var except []*state.Field
			e := s.args(L).entity(1)
			for name := range items(s.args(L).optionalTable(2)) {
				except = append(except, s.content.FieldFor(s.pack.Name, s.run.Model.Fields(e), name.String()))
			}
			rules.DrawFields(s.run, e, func(f *state.Field) bool { return !slices.Contains(except, f) })
			return 0
		}},
		{"draw_table", "fun(columns: string[], rows: any[][])", "Shows a table, unless it has no rows. A cell that is nil or false is blank, and a column of blanks is left out.", (*scope).drawTable},
	}}
}

func (s *scope) drawTable(L *lua.LState) int {
	var rows []*lua.LTable
	for row := range items(s.args(L).table(2)) {
		t, ok := s.asTable(row)
		if !ok {
			L.ArgError(2, "each row must be a list of cells")
		}
		rows = append(rows, t)
	}
	r := engine.Report{Kind: engine.TableReport, Rows: make([][]string, len(rows))}
	for i, title := range s.args(L).texts(1) {
		cells, used := make([]string, len(rows)), false
		for j, row := range rows {
			if cell := row.RawGetInt(i + 1); lua.LVAsBool(cell) {
				cells[j] = vm.ToString(L, cell)
			}
			used = used || cells[j] != ""
			s.vm.Charge(10 + len(cells[j]))
		}
		if used {
			r.Columns = append(r.Columns, title)
			for j, cell := range cells {
				r.Rows[j] = append(r.Rows[j], cell)
			}
		}
	}
	if r.Columns != nil {
		s.run.Report(r)
	}
	return 0
}

// format returns argument n, filled in with those after it.
func (a arguments) format(n int) string {
	result := a.L.CheckAny(n)
	if a.L.GetTop() > n {
		args := []lua.LValue{result}
		for i := n + 1; i <= a.L.GetTop(); i++ {
			arg := a.L.Get(i)
			if arg.Type() != lua.LTNumber {
				arg = text(vm.ToString(a.L, arg))
			}
			args = append(args, arg)
		}
		result = a.rt.call(a.L.GetField(text(""), "format"), args...)
	}
	formatted := vm.ToString(a.L, result)
	a.rt.vm.Charge(100 + len(formatted)) // what is told is kept, so a loop must not tell much
	return formatted
}

// formatShown is format for text that is only ever shown, and so need not be
// made when nobody is watching.
func (a arguments) formatShown(n int) string {
	if a.rt.run.Quiet() {
		return ""
	}
	return a.format(n)
}
