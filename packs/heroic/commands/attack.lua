local action = require "rules/action"
local hazard_turn = require "rules/hazard-turn"
local reaction = require "rules/reaction"
local turn = require "rules/turn"

peril.question "targets" {
  type = "list of entity",
  kinds = { "hero", "villain", "hazard" },
  prompt = "Against whom?",
  brief = "Choose the targets",
  help = "Effect dice go to the targets in the order named, largest first. A hazard suggests every hero in play.",
  who = "actor",
  optional = true,
  check = function(target, side)
    if target == side.actor then
      return target.name .. " is the attacker; name someone else"
    elseif target.kind == "hazard" and side.actor.kind == "hazard" then
      return "a hazard attacks heroes and villains, not another hazard"
    end
  end,
  suggest = function(side)
    local foes = side.actor.kind == "hero" and peril.in_play("villain", "hazard") or peril.in_play "hero"
    return (#foes == 1 or #foes > 1 and side.actor.kind == "hazard") and foes or nil
  end,
}

local function declare(side)
  for _, target in ipairs(side.targets) do
    if target.kind == "hazard" and side.effect ~= "complication" then
      local e = { actor = side.actor, target = target, track = side.effect, tags = side.tags, stunt = side.stunt }
      local allowed, reason = peril.emit("declare", e)
      if not allowed then
        peril.refuse(reason)
      end
    end
  end
end

local function attack(actor)
  local side = { actor = actor }
  side.targets = peril.ask("targets", side)
  if #side.targets == 0 then
    peril.refuse "an attack needs a target; for an action that nobody opposes, use act"
  end
  action.prepare(side, reaction.intend)
  declare(side)
  action.roll(side, "attacks " .. peril.join(side.targets, "and"))
  -- The effect dice are dealt round the targets, largest first.
  for i, target in ipairs(side.targets) do
    local dice = {}
    for n = i, #side.dice, #side.targets do
      table.insert(dice, side.dice[n])
    end
    if #dice > 0 then
      reaction.resolve(side, target, dice)
    else
      peril.tell("%s is untouched: no effect die is left, though extra-effects=1 would keep another", target)
    end
  end
end

peril.command "attack" {
  help = "Attacks with a pool of traits or plain dice. For a hazard, it takes the hazard's turn.",
  example = "attack ember fire d10 2d8 d6 with=water -- turns the hose on it",
  usage = "attack WHO TARGET[,TARGET] [TRAITS-OR-DICE…] [ID=VALUE…]",
  questions = {
    "who", "targets", "pool", "with", "stunt", "effect", "complication", "keep", "extra-total", "extra-effects",
    "react", "opportunity", "counter", "shift", "borrow-stress", "borrow-complication", "doom-die",
  },
  run = function()
    turn.begin()
    local actor = peril.ask "who"
    if actor.kind ~= "hazard" then
      turn.take(actor, attack)
    elseif peril.given "pool" then
      peril.refuse("%s rolls its own pool, so give it no dice; commas join targets, and the dice of react=", actor)
    elseif #peril.in_play("hero", "villain") == 0 then
      peril.refuse("%s has nobody to attack; add a hero first", actor)
    else
      hazard_turn(actor)
    end
  end,
}
