local hazard = require "hazards:hazard"

peril.trait "feeding" {
  text = "Whenever a hero with its complication ends a turn, it gains a {die}.",
  kinds = { "hazard" },
  params = { die = { type = "die", ladder = true, default = "d4" } },
  on = {
    any_turn_end = function(self, e)
      if peril.contains(hazard.who_has(self.owner.complication), e.actor) then
        self.owner.pool = self.owner.pool + self.die
      end
    end,
  },
}
