-- Changing complications in any game, with hazard.worsen.

local hazard = require "hazard"

peril.trait "fester" {
  text = "When its turn starts, its complication worsens on everyone who has it.",
  kinds = { "hazard" },
  params = {
    complication = { type = "text", help = "The complication that worsens, if not the hazard's own." },
    steps = { default = 1, min = 1, help = "How many steps it worsens by." },
  },
  on = {
    turn_start = function(self)
      for _ = 1, self.steps do
        hazard.worsen(self.owner, self.complication or hazard.intent(self.owner).name)
      end
    end,
  },
}
