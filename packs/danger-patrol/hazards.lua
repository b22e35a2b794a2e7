-- Hazards in Danger Patrol: a move's hits become stress, and a hazard takes a turn
-- when the round ends. Its own traits do the rest, with inflict.lua.

local hazard = require "hazards:hazard"
local patrol = require "patrol"

local hazards = {}

local TRACK = "physical"

local function attack(hero, target, tags, stunt)
  return { actor = hero, target = target, track = TRACK, tags = tags, stunt = stunt }
end

---Lets a hazard's traits see a move against it before it is rolled.
---@param hero peril.Entity
---@param target peril.Entity
---@param tags string[]
---@param stunt boolean
---@param bonus integer the hero's own bonus dice in it
function hazards.declare(hero, target, tags, stunt, bonus)
  if stunt and bonus < peril.rules.stunt_dice then
    peril.refuse("a stunt needs the hero's own bonus dice in the roll; add bonus=%d", peril.rules.stunt_dice)
  end
  local allowed, reason = peril.emit("declare", attack(hero, target, tags, stunt))
  if not allowed then
    peril.refuse(reason)
  end
end

local function stress_dice(hits)
  local scale, top = peril.rules.stress_by_hits, 1
  for count in pairs(scale) do
    top = math.max(top, tonumber(count))
  end
  local dice = peril.dice()
  for left = hits, 1, -top do
    dice = dice + (scale[math.min(left, top)] or "none")
  end
  return dice
end

---Turns a rolled move's hits into stress on the hazard that it was against.
---@param hero peril.Entity
---@param target peril.Entity
---@param tags string[]
---@param stunt boolean
---@param hits integer
function hazards.stress(hero, target, tags, stunt, hits)
  local e = attack(hero, target, tags, stunt)
  e.dice = stress_dice(hits)
  if #e.dice > 0 then
    peril.emit("stress", e)
  else
    peril.tell("%s takes no stress", e.target)
  end
end

local function only_on_a_hazards_turn(answers)
  return answers.hero and "a hero's move scores hits, and has no effect dice; only a hazard's turn, in next, has those"
end

peril.question "targets" {
  type = "list of entity",
  kinds = "hero",
  prompt = "Who takes the hazard's effect dice, largest first?",
  help = "By default, the heroes in play in the order they joined.",
  who = "actor",
  gm = true,
  optional = true,
  unused = only_on_a_hazards_turn,
  suggest = function()
    return peril.in_play "hero"
  end,
}

peril.question "effect" {
  prompt = "What does the hazard inflict?",
  help = "Stress becomes threat dice. A complication goes on the hero, and joins all their moves.",
  who = "actor",
  gm = true,
  optional = true,
  unused = only_on_a_hazards_turn,
  options = { "physical", "mental", "emotional", "complication" },
  check = function(effect, intent)
    if not peril.contains(intent.effects, effect) then
      return ("%s can inflict only: %s"):format(intent.actor, peril.join(intent.effects, "or"))
    end
  end,
  suggest = function(intent)
    return intent.effects[1]
  end,
}

local function act(actor)
  local rules = peril.rules
  local reading = hazard.roll(actor, hazard.hand(actor))
  if not reading then
    return
  end
  local dice = reading.total > 0 and hazard.effect_dice(actor, reading) or peril.dice()
  peril.tell("Total %d, effect %s", reading.total, dice)
  peril.because("%s", actor)
  if reading.total >= rules.hazard_meter_total then
    patrol.raise_meter(rules.hazard_meter, actor)
  end
  local intent = hazard.intent(actor)
  local effect = peril.ask("effect", intent)
  local name = effect == "complication" and peril.ask("complication", intent) or intent.name
  for i, hero in ipairs(peril.ask("targets", intent)) do
    if dice[i] then
      local e = { actor = actor, target = hero, die = dice[i], effect = effect, name = name, tags = intent.tags }
      peril.emit("inflict", e)
    end
  end
  peril.because()
end

---@param actor peril.Entity
function hazards.take_turn(actor)
  hazard.take_turn(actor, act)
end

---Refuses a hazard that nobody could defeat.
---@param target peril.Entity
function hazards.admit(target)
  if peril.contains(target.immune_to, TRACK) then
    peril.refuse("nobody could defeat %s in Danger Patrol, where every move deals physical stress; take physical "
      .. 'out of its immune_to, or keep its pack to the heroic game with needs = ["heroic"]', target)
  end
end

return hazards
