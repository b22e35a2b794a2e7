-- Counting turns: what a trait must remember goes in self.memory.

local hazard = require "hazard"

local function turns_left(self)
  return self.memory.left or self.turns
end

peril.trait "clock" {
  text = "Every {turns} turns its clock runs out: it gains {dice}, and each hero takes its complication at {die}.",
  kinds = { "hazard" },
  params = {
    turns = { default = 3, min = 1, help = "How many of its turns the clock takes." },
    dice = { type = "dice", ladder = true, default = "2d10", help = "What its pool gains." },
    die = { type = "die", ladder = true, default = "d8", help = "The size of the complication." },
  },
  on = {
    turn_end = function(self)
      local owner, left = self.owner, turns_left(self) - 1
      self.memory.left = left > 0 and left or self.turns
      peril.tell("%s's clock drops to %d", owner, left)
      if left <= 0 and owner.status == "active" then
        owner.pool = owner.pool + self.dice
        local intent = hazard.intent(owner)
        for _, hero in ipairs(peril.in_play "party") do
          hazard.inflict(owner, hero, intent.name, self.die, intent.tags)
        end
      end
    end,
    board = function(self)
      peril.draw_item(self.name, ("%s's clock stands at %d"):format(self.owner, turns_left(self)))
    end,
  },
}
