local points = require "rules/points"
local turn = require "rules/turn"

peril.command "doom foe" {
  help = "Spends a doom die of d8 or more to bring in a villain or a hazard.",
  example = "doom foe pallbearer",
  questions = {
    { id = "foe", prompt = "Who comes? (list villains shows them)", gm = true, rest = true },
    "spend",
  },
  run = function()
    turn.require_playing()
    points.pay(peril.scene, "a new foe", peril.rules.foe_die)
    local foe = peril.add(peril.ask "foe")
    if not peril.is(foe, "villain") and not peril.is(foe, "hazard") then
      peril.refuse("%s is not a villain or a hazard; add brings in anyone else, for nothing", foe)
    end
  end,
}
