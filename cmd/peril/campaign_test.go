package main

import "testing"

// Each play block tests the toml block before it, or the game alone if there is none.
func TestTheCampaignPage(t *testing.T) {
	t.Parallel()
	const gameAlone = `needs = ["heroic"]`
	pack := gameAlone
	for _, e := range examplesOf(t, "campaign") {
		switch e.language {
		case "toml":
			pack = e.text
		case "play":
			d := newDesk(t)
			d.write("my.toml", pack)
			d.write("my.play", e.text)
			d.run("peril check my.toml", "")
			d.run("peril test my.toml", "")
			pack = gameAlone
		default:
			t.Errorf("this example is not run:\n%s", e.text)
		}
	}
}
