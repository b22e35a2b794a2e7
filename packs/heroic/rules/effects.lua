-- What an effect die is meant to be, and landing it on its target.

local mobs = require "rules/mobs"
local totals = require "rules/totals"

local ask, because, contains, given, is = peril.ask, peril.because, peril.contains, peril.given, peril.is

local effects = {}

local EFFECTS = { "physical", "mental", "emotional", "complication" }

peril.question "effect" {
  prompt = "What does it inflict?",
  brief = "Choose the stress track, or a complication",
  help = "An effect die becomes stress on one track, or a named complication.",
  who = "actor",
  optional = true,
  options = EFFECTS,
  check = function(effect, side)
    if side.inflicts and not contains(side.inflicts, effect) then
      return ("%s can inflict only: %s"):format((side.source or side.actor).name, peril.join(side.inflicts, "or"))
    end
  end,
  unused = function()
    return "only an attack or a counterattack inflicts an effect"
  end,
  suggest = function(side)
    if side.effect then
      return side.effect
    end
    local target = side.targets[1]
    local immune = is(target, "hazard") and target.immune_to
    for _, effect in ipairs(side.inflicts or EFFECTS) do
      if not immune or not contains(immune, effect) then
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
  unused = function()
    return "it names what effect=complication inflicts; add that too"
  end,
  suggest = function(side)
    return side.name
  end,
}

---Asks what a side's effect dice are to be. Asked again, it suggests the last answer.
---@param side heroic.Side
---@param addressed? boolean only `WHO.effect=` answers
function effects.intend(side, addressed)
  side.effect = ask("effect", side, addressed)
  if side.effect == "complication" then
    side.name = ask("complication", side, addressed)
  end
end

---What an action's next effect die is to be on one target. A line may give effect= once for each die, the last
---answer serving for the rest. It may also give TARGET.effect=, unless that is for the target's counterattack.
---@param action heroic.Side
---@param target peril.Entity
---@return string effect a stress track, or "complication"
---@return string? name the complication's
function effects.meant(action, target)
  if not (given "effect" or given "complication") or given "counter" then
    return action.effect, action.name
  end
  local meant = { actor = target, source = action.actor, inflicts = action.inflicts }
  meant.effect, meant.name = action.effect, action.name
  effects.intend(meant, true)
  return meant.effect, meant.name
end

---An effect die that has got through.
---@class heroic.Effect
---@field die peril.Dice
---@field beyond? boolean it went past d12
---@field effect? string a stress track, or "complication"
---@field name? string the complication's

local emit_inflict, emit_stress = peril.hookable "inflict", peril.hookable "stress"

local function inflict(side, target, landed, die, beyond)
  if target.status == "active" then
    because("%s", side.actor)
    local name = landed.effect == "complication" and landed.name or nil
    emit_inflict(side.actor, target, die, beyond, landed.effect, name, { unpack(side.tags) })
  end
end

-- On a hazard or a mob, stress past d12 brings the roll's largest unused die with it.
local function second_die(side, landed)
  local die = landed.beyond and totals.take_unused(side)
  if die then
    peril.tell("Past %s, it brings the unused %s as more stress", landed.die, die)
  end
  return die
end

-- A hazard takes all its stress on a track at once, so that the attacker can order the dice.
local function stress_hazard(side, target, list, first)
  local track, dice = list[first].effect, nil
  for i = 1, #list do
    local landed = list[i]
    if landed.effect == track then
      if i < first then
        return -- it has been taken, with an earlier die
      end
      local second = second_die(side, landed)
      dice = dice and dice + landed.die or landed.die
      dice = second and dice + second or dice
    end
  end
  because("%s", side.actor)
  emit_stress(side.actor, target, dice, track, { unpack(side.tags) }, side.stunt)
end

---Lands effect dice on a target, largest first.
---@param side heroic.Side whose dice they are
---@param target peril.Entity
---@param list heroic.Effect[]
function effects.land(side, target, list)
  local is_hazard = is(target, "hazard")
  for i = 1, #list do
    local landed = list[i]
    local is_stress = landed.effect ~= "complication"
    if is_hazard and is_stress then
      stress_hazard(side, target, list, i)
    else
      inflict(side, target, landed, landed.die, landed.beyond)
      local lasts = is_stress and landed.beyond and target.status == "active" and mobs.affiliation(target)
      local second = lasts and second_die(side, landed)
      if second then
        inflict(side, target, landed, second)
      end
    end
  end
  because()
end

return effects
