-- Trauma past d12 removes a character for good. A hero's sheet stays on the table until the next scene starts.

local ladder = require "rules/ladder"

peril.rule "lost-for-good" {
  on = {
    trauma = function(_, e)
      local who = e.target
      if e.beyond and not who.lost_for_good then
        peril.tell("%s's %s trauma goes past %s: they leave the story for good", who, e.track, ladder.top())
        who.lost_for_good, who.status = true, "out"
      end
    end,
  },
}
