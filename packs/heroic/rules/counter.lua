-- A defender who wins may hit back with their own effect die.

local effects = require "rules/effects"
local mobs = require "rules/mobs"
local points = require "rules/points"
local pool = require "rules/pool"

peril.question "counter" {
  type = "bool",
  prompt = "Pay to hit back with the effect die?",
  brief = "Pay to hit back with the effect die",
  help = "A defender who wins may pay a plot point to apply their own effect die to the attacker.",
  who = "actor",
  optional = true,
  check = function(counter, side)
    return counter and not side.free_counter and points.lack(side.actor, "a counterattack") or nil
  end,
  suggest = function(side)
    return side.free_counter ~= nil
  end,
}

---Offers a counterattack to a defender who has won.
---@param side heroic.Side the reaction
return function(side)
  local actor, attacker = side.actor, side.attack.actor
  if attacker.status ~= "active" or actor.status ~= "active" or not peril.ask("counter", side) then
    return
  elseif side.free_counter then
    peril.tell("%s %s back (%s)", actor, mobs.agree(actor, "hits"), side.free_counter)
  else
    points.pay(actor, "a counterattack")
  end
  pool.declare(side)
  -- On a hazard's turn, a plain effect= is the hazard's alone.
  effects.intend(side, peril.is(attacker, "hazard"))
  local list = {}
  for i, kept in ipairs(side.dice) do
    local die, over = kept:step((side.steps or 0) + (side.steps_for and side.steps_for[side.effect] or 0))
    list[i] = { die = die, beyond = over > 0, effect = side.effect, name = side.name }
  end
  effects.land(side, attacker, list)
end
