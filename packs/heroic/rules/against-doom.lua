-- Actions that nobody opposes, and so the doom pool does.

local action = require "rules/action"
local contest = require "rules/contest"
local roll = require "rules/roll"
local turn = require "rules/turn"

local against_doom = {}

function against_doom.as_turn(act)
  return function()
    turn.begin()
    local actor = peril.ask "who"
    if actor.kind == "hazard" then
      peril.refuse("%s is mindless, and can only attack or pass", actor)
    end
    turn.take(actor, function()
      act { actor = actor, targets = {} }
      peril.because()
    end)
  end
end

-- It returns the effects that get through, which are none if the action fails.
function against_doom.roll(side, title, die, source)
  action.prepare(side)
  action.roll(side, title)
  local hand = peril.hand():add(peril.scene.doom, "doom", "doom")
  if die then
    hand:add(die, source)
  end
  local effects = contest.judge(side, roll.doom(hand), side.dice)
  peril.because("%s", side.actor)
  return effects or {}
end

return against_doom
