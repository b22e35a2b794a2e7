local hazard_turn = require "rules/hazard-turn"
local mobs = require "rules/mobs"
local turn = require "rules/turn"

local function take_turns(waiting, take)
  for _, actor in ipairs(waiting) do
    if not peril.settle() and actor.status == "active" and not actor.acted then
      take(actor)
    end
  end
end

local function pass(actor)
  turn.take(actor, function()
    peril.detail("%s %s not acted, and %s", actor, mobs.agree(actor, "has"), mobs.agree(actor, "passes"))
  end)
end

peril.command "next" {
  main = true,
  help = "Ends the round. Hazards that have not acted take their turns, and anyone else who has not acted passes. "
    .. "It ends a transition scene.",
  example = "next",
  questions = { "targets", "effect", "complication", "react", "borrow-stress", "borrow-complication", "opportunity" },
  run = function()
    turn.begin()
    local waiting = turn.waiting "character"
    if #waiting > 0 and not peril.scene.transition then
      local verb = #waiting == 1 and mobs.agree(waiting[1], "has") or "have"
      peril.confirm(("%s %s not acted. End the round anyway?"):format(peril.join(waiting, "and"), verb))
    end
    peril.emit("round_end", { round = peril.scene.round }, function()
      take_turns(turn.waiting "hazard", hazard_turn)
      take_turns(turn.waiting "character", pass)
    end)
    if not peril.settle() then
      peril.next_round()
    end
  end,
}
