package shell

import (
	"strings"
	"testing"
)

func TestATableWithNoDiceIsOnlyRead(t *testing.T) {
	tb := patrol(t, `
table.mood.rows = { 0 = "calm", "1+" = "wild" }
table.crowd.rows = ["They are {mood}"]`, "")
	for _, text := range []string{"table mood", "table crowd", `lua peril.table("mood"):pick()`} {
		tb.refuses(text, `table "mood" has no dice`)
	}
	wantText(t, tb.do(`lua print(peril.table("mood"):read(3))`), "wild")
}

func TestARollThatIsTakenBackIsNotShown(t *testing.T) {
	tb := patrol(t, `table.sky.rows = ["Fog", "Hail", "Sun"]`, "")
	told := tb.do(`lua local sky = peril.table "sky"; sky:roll(); pcall(function() sky:roll(); error "no" end)`)
	if strings.Count(told, "d3=") != 1 {
		t.Errorf("want one die in:\n%s", told)
	}
}
