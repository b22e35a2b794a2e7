local hazard_turn = require "rules/hazard-turn"
local turn = require "rules/turn"

local function take_turns(waiting, take)
  for _, actor in ipairs(waiting) do
    if not peril.settle() and actor.status == "active" and not actor.acted then
      take(actor)
    end
  end
end

peril.command "next" {
  help = "Ends the round. Hazards that have not acted take their turns, and anyone else who has not acted passes.",
  example = "next",
  questions = { "targets", "effect", "complication", "react", "borrow-stress", "borrow-complication", "opportunity" },
  run = function()
    turn.begin()
    peril.emit("round_end", { round = peril.scene.round }, function()
      take_turns(turn.waiting "hazard", hazard_turn)
      take_turns(turn.waiting("hero", "villain"), turn.take)
    end)
    if not peril.settle() then
      peril.next_round()
    end
  end,
}
