package web

import (
	"strings"
	"testing"
)

func TestAPlayerWhoseRollWaitsSeesTheDiceAndNoMoves(t *testing.T) {
	g := newGame(t, setup{}, "scene plague-bell")
	doc, nell := g.sit("Doc Tincture"), g.sit("Nell Downpour")
	doc.tap("Attack").finish().shows("turn", "Waiting for the GM").shows("latest", "Doc Tincture")
	if !strings.Contains(doc.regions["latest"], `class="dice"`) || doc.text("play") != "" {
		t.Errorf("want the dice and no moves, got: %s", doc.text("latest", "play"))
	}
	nell.look().shows("play", "Attack")
}
