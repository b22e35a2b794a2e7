-- A bot plays the heroes for "peril sim", and gives the advice of "hint".

local rules = require "rules"

peril.bot "steady" {
  help = "Each hero in turn tackles the first target, and then the round ends.",
  default = true,
  move = function()
    local hero, target = rules.waiting()[1], peril.in_play("target")[1]
    if hero and target then
      return "tackle", hero, target
    end
    return "next"
  end,
}
