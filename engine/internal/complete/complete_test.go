package complete_test

import (
	"strings"
	"testing"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/internal/enginetest"
	"peril/engine/rules"
)

func TestComplete(t *testing.T) {
	table := enginetest.Start(t, enginetest.Game{
		Yard: content.Scene{When: []*content.Trigger{{Name: "ambush"}}},
		Rules: func(rt *enginetest.Runtime) {
			rt.Echo("camp make")
			rt.Echo("camp break")
			rt.Echo("pack", enginetest.Question("items", "list of text", rules.Question{Rest: true, Choices: enginetest.Choices("rope", "lamp")}))
		},
	})
	table.Play("set scene.story.traitor Bo\nadd cy\naway cy")
	gm, ada := engine.Seat{}, table.Seat("ada")
	before := enginetest.Snapshot(table.World())
	for _, test := range []struct {
		seat               engine.Seat
		before, stem, want string
	}{
		{gm, "camp", "", "break make"},
		{gm, "strike", "", "Ada Bo"},
		{gm, "strike ada", "", "Rat"},
		{gm, "strike ada rat", "", "hard"},
		{gm, "strike ada rat", "prize=", "fame gold"},
		{gm, "strike ada rat", "cost=", "bruise stumble"},
		{gm, "pack rope", "", "lamp rope"},
		{gm, "scene", "", "hall keep yard"},
		{gm, "table", "", "cards loot weather"},
		{gm, "remove", "", "Ada Bo Cy Rat"},
		{gm, "away", "", "Ada Bo Cy"},
		{gm, "end", "", "later lost over won"},
		{gm, "trigger", "", "fire list skip"},
		{gm, "trigger fire", "", "ambush"},
		{gm, "add", "", "ada beast bo chest cy knight rat robot squire wolf"},
		{gm, "add chest Box", "", "lock= traits="},
		{gm, "get", "", "Ada. Bo. Cy. Rat. count. last. rules. scene."},
		{gm, "get", "ada.", "gear hp rival skills status traits"},
		{gm, "get", "ada.skills.", "lore riding"},
		{gm, "get", "count.", "beast chest knight squire"},
		{gm, "set", "scene.story.", "traitor"},
		{gm, "nonsense", "", ""},

		{engine.Onlooker(), "", "", "board expect get list show"},
		{ada, "strike", "", "Ada"},
		{ada, "strike ada rat", "cost=", ""},
		{ada, "trigger fire", "", ""},
		{ada, "scene", "", ""},
		{ada, "get", "scene.", "alarm guests outcome round"},
		{ada, "get", "scene.story.", ""},
		{ada, "show", "", "Ada Bo Cy Rat ada bo cy"},
		{ada, "list", "", "beast chest definitions knight settings squire"},
	} {
		if got := strings.Join(table.Complete(t.Context(), test.seat, test.before, test.stem), " "); got != test.want {
			t.Errorf("for %v, %q then %q gives %q; want %q", test.seat, test.before, test.stem, got, test.want)
		}
	}
	if enginetest.Snapshot(table.World()) != before {
		t.Error("completing changed the state")
	}
}
