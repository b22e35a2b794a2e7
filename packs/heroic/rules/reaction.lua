-- A target's reaction, and what lands on whom.

local contest = require "rules/contest"
local harm = require "rules/harm"
local hazard = require "hazards:hazard"
local points = require "rules/points"
local pool = require "rules/pool"
local reader = require "hazards:roll"
local roll = require "rules/roll"
local sheet = require "rules/sheet"

local reaction = {}

local EFFECTS = { "physical", "mental", "emotional", "complication" }

peril.question "effect" {
  prompt = "What does it inflict?",
  brief = "Choose the stress track, or a complication",
  help = "An effect die becomes stress on one track, or a named complication.",
  who = "actor",
  optional = true,
  options = EFFECTS,
  check = function(effect, side)
    if side.inflicts and not peril.contains(side.inflicts, effect) then
      return ("%s can inflict only: %s"):format((side.source or side.actor).name, peril.join(side.inflicts, "or"))
    end
  end,
  suggest = function(side)
    if side.source then
      return side.effect
    end
    local target = side.targets[1]
    for _, effect in ipairs(side.inflicts or EFFECTS) do
      if target.kind ~= "hazard" or not peril.contains(target.immune_to, effect) then
        return effect
      end
    end
  end,
}

peril.question "complication" {
  prompt = "What is the complication called?",
  help = "One that the target already has gets worse.",
  who = "actor",
  optional = true,
  suggest = function(side)
    return side.name
  end,
}

peril.question "counter" {
  type = "bool",
  prompt = "Pay to hit back with the effect die?",
  brief = "Pay to hit back with the effect die",
  help = "A defender who wins may pay a plot point to apply their own effect die to the attacker.",
  who = "actor",
  optional = true,
  check = function(counter, side)
    return counter and points.lack(side.actor, "a counterattack") or nil
  end,
  suggest = false,
}

---Asks what a side's effect dice are to be.
---@param side heroic.Side
---@param addressed? boolean only `WHO.effect=` answers
function reaction.intend(side, addressed)
  side.effect = peril.ask("effect", side, addressed)
  if side.effect == "complication" then
    side.name = peril.ask("complication", side, addressed)
  end
end

-- What each of an action's dice is to be for one target. A line may give effect= once for each die, the last answer
-- serving for the rest, or TARGET.effect=, unless that is wanted for a counterattack.
local function intents(action, target, count)
  local list, varies = {}, peril.given "effect" or peril.given "complication"
  for i = 1, count do
    if action.intended and peril.given "effect" then
      reaction.intend(action)
    end
    action.intended = true
    local meant = { actor = target, source = action.actor, inflicts = action.inflicts }
    meant.effect, meant.name = action.effect, action.name
    if varies and not peril.given "counter" then
      reaction.intend(meant, true)
    end
    list[i] = meant
  end
  return list
end

-- A hazard takes all its stress at once, so that the attacker can order the dice.
local function land(side, target, effects, meant)
  local actor, stress, tracks = side.actor, {}, {}
  for _, effect in ipairs(effects) do
    local kind = meant[effect.index].effect
    local name = kind == "complication" and meant[effect.index].name or nil
    peril.because("%s", actor)
    if target.kind == "hazard" and kind ~= "complication" then
      if not stress[kind] then
        stress[kind], tracks[#tracks + 1] = peril.dice(), kind
      end
      local second = effect.beyond and table.remove(side.unused, 1)
      if second then
        peril.tell("It counts as a d12, and brings the unused %s as more stress", second)
      end
      stress[kind] = stress[kind] + effect.die + (second or "none")
    elseif target.status == "active" then
      local e = { actor = actor, target = target, effect = kind, name = name, tags = peril.copy(side.tags) }
      e.die, e.beyond = effect.die, effect.beyond
      peril.emit("inflict", e)
    end
  end
  for _, track in ipairs(tracks) do
    local e = { actor = actor, target = target, dice = stress[track], track = track }
    e.tags, e.stunt = peril.copy(side.tags), side.stunt
    peril.emit("stress", e)
  end
  peril.because()
end

local function counter(side, attacker)
  if attacker.status ~= "active" or side.actor.status ~= "active" or not peril.ask("counter", side) then
    return
  end
  points.pay(side.actor, "a counterattack")
  pool.declare(side)
  -- On a hazard's turn, a plain effect= is the hazard's alone.
  reaction.intend(side, attacker.kind == "hazard")
  local effects = {}
  for i, die in ipairs(side.dice) do
    effects[i] = { die = die, index = 1 }
  end
  land(side, attacker, effects, { side })
end

-- A defender is held up only for a choice that could change something.
local function review(action, side, dice, track)
  local actor, attacker, best = side.actor, action.actor, reader.best(side.hand)
  local ids, can_pay = {}, points.purse(actor) > 0
  if not contest.wins(action.total, best.total) then
    if can_pay and (not hazard.yields_to(attacker) or side.stunt or hazard.yields(attacker, side.tags)) then
      ids = { "counter", "effect" }
    elseif can_pay and sheet.on_paper(actor) then
      ids = { "counter", "with", "effect" }
    end
  else
    local reach = side.hand:best(peril.rules.total_dice + points.purse(actor), 1)
    ids[1] = not contest.wins(action.total, reach) and "extra-total" or nil
    if can_pay and peril.contains(harm.TRACKS, track) and actor.stress[track] then
      table.insert(ids, "shift")
    end
  end
  local effect = reader.effect(reader.best(side.hand, true))
  if #ids > 0 or effect > reader.effect(best) and effect > dice[1] and contest.wins(action.total, best.total) then
    roll.offer(side, ids, track)
  end
end

---Has a target react to an action, and applies the result.
---@param action heroic.Side
---@param target peril.Entity
---@param dice peril.Dice[] the effect dice that are aimed at this target
function reaction.resolve(action, target, dice)
  -- There is nothing to defend against in a failed action, but a character may still react in order to hit back.
  if target.status ~= "active" or action.total == 0 and target.kind ~= "hazard" and not peril.given "react" then
    return
  end
  local side = { actor = target, targets = { action.actor }, reacting = true }
  local meant = intents(action, target, #dice)
  if target.kind == "hazard" then
    side.hand = hazard.hand(target)
    if not roll.hazard(side) then
      side.total, side.dice = 0, { peril.dice "d4" }
    end
  else
    side.facing, side.stake = action.total, dice
    pool.gather(side, peril.ask("react", side))
    roll.character(side, "reacts", function()
      review(action, side, dice, meant[1].effect)
    end)
  end
  local effects = contest.judge(action, side, dice)
  if effects then
    land(action, target, effects, meant)
  elseif target.kind ~= "hazard" then
    counter(side, action.actor)
  end
end

return reaction
