-- One side's roll: its total, its effect dice, and what is spent on them.

local harm = require "rules/harm"
local hazard = require "hazards:hazard"
local opportunities = require "rules/opportunities"
local points = require "rules/points"
local reader = require "hazards:roll"

local roll = {}

local D4 = peril.dice "d4"

peril.question "doom-die" {
  type = "die",
  ladder = true,
  prompt = "Which doom die joins the roll?",
  brief = "Spend a doom die on the roll",
  help = "The die leaves the doom pool, and is rolled with the rest.",
  who = "actor",
  optional = true,
  options = function()
    local sizes = {}
    for _, die in ipairs(peril.scene.doom:list()) do
      sizes[#sizes + (die == sizes[#sizes] and 0 or 1)] = die
    end
    return sizes
  end,
  suggest = false,
}

local function spend_question(what, free)
  local function spare(about)
    return math.max(#about.reading.spare - free(about), 0)
  end
  return {
    type = "int",
    prompt = "How many?",
    brief = "Pay for " .. what,
    help = "Each costs a hero a plot point, and the GM a doom die at least as large.",
    who = "actor",
    optional = true,
    min = 0,
    max = function(about)
      return math.min(spare(about), points.purse(about.actor))
    end,
    check = function(count, about)
      local dice = about.reading.spare
      if count > spare(about) then
        return ("the roll has %d to spare for that, not %d"):format(spare(about), count)
      elseif count > points.purse(about.actor) then
        return ("%s can pay for %d, not %d"):format(about.actor.name, points.purse(about.actor), count)
      end
      return count > 0 and points.lack(about.actor, what, dice[#dice].die) or nil
    end,
    suggest = 0,
  }
end

local IN_TOTAL, AS_EFFECT = "another die in the total", "another effect die"

peril.question "extra-total" (spend_question(IN_TOTAL, function()
  return 0
end))

peril.question "extra-effects" (spend_question(AS_EFFECT, function(about)
  return about.free
end))

-- The highest face that can be paid for, and among equals the smaller die. A best effect is left alone if it can be.
local function best_addition(actor, reading)
  local spare, best, kept = reading.spare, nil, nil
  for i, d in ipairs(reading.effect_first and #spare > 1 and spare or {}) do
    kept = d.die == spare[1].die and (not kept or d.face < spare[kept].face) and i or kept
  end
  for i, d in ipairs(spare) do
    if i ~= kept and not points.lack(actor, IN_TOTAL, d.die) and (not best or d.face >= spare[best].face) then
      best = i
    end
  end
  return best or #spare
end

local function read_total(side)
  local actor = side.actor
  local reading = reader.read(actor, side.hand, side.reacting)
  for _ = 1, peril.ask("extra-total", { actor = actor, side = side, reading = reading }, side.reacting) do
    local d = table.remove(reading.spare, best_addition(actor, reading))
    points.pay(actor, IN_TOTAL, d.die)
    reading.total = reading.total + d.face
  end
  return reading
end

local function keep_effects(side, reading, dice)
  local actor, unused = side.actor, {}
  for i = #dice + 1, #reading.spare do
    table.insert(unused, reading.spare[i].die)
  end
  local about = { actor = actor, side = side, reading = reading, free = #dice }
  for _ = 1, peril.ask("extra-effects", about, side.reacting) do
    local i = 1
    while i < #unused and points.lack(actor, AS_EFFECT, unused[i]) do
      i = i + 1
    end
    points.pay(actor, AS_EFFECT, unused[i])
    table.insert(dice, table.remove(unused, i))
  end
  side.total, side.dice, side.unused = reading.total, dice, unused
end

---Offers one menu of what can be done with a rolled hand.
---@param side heroic.Side
---@param ids string[] the questions beside `keep`
---@param track? string of the stress that is on its way
function roll.offer(side, ids, track)
  local actor, reading = side.actor, reader.best(side.hand)
  if #reading.spare > 0 then
    table.insert(ids, 1, "keep")
  end
  local about = { actor = actor, roller = actor, hand = side.hand, reading = reading, free = side.free, track = track }
  about.targets = side.targets
  local effect, other = reader.effect(reading), reader.best(side.hand, true)
  local text = ("Total %d%s, effect %s"):format(reading.total, side.facing and " against " .. side.facing or "", effect)
  if reader.effect(other) > effect then
    text = ("%s (or %d, %s)"):format(text, other.total, reader.effect(other))
  end
  peril.menu(text .. ". Anything more?", ids, about, true)
end

local function add_doom_die(side)
  local die = side.actor.kind ~= "hero" and peril.ask("doom-die", side, side.reacting)
  if die then
    points.pay(side.actor, "a die for the roll", die)
    side.hand:add(die, "doom", "doom")
  end
end

---Rolls the hand of a hero or villain, and fills in the side's total and effect dice.
---@param side heroic.Side
---@param title string what they are doing
---@param review fun(side: heroic.Side) a chance to offer a menu, once the dice are down
function roll.character(side, title, review)
  local actor = side.actor
  add_doom_die(side)
  local e = { actor = actor, reacting = side.reacting, targets = side.targets, hand = side.hand }
  e.complication, e.effects, e.steps, e.opportunity = side.effect == "complication" and side.name or nil, 1, 0, 1
  local rolled, reason = peril.emit("roll", e, function()
    side.hand = e.hand:roll(actor, title)
  end)
  if not rolled then
    peril.refuse(reason)
  end
  side.free, side.steps = e.effects, e.steps
  opportunities.settle(side, e.opportunity)
  review(side)
  local reading, dice = read_total(side), {}
  for i = 1, e.effects do
    dice[i] = reading.spare[i] and reading.spare[i].die or D4
  end
  keep_effects(side, reading, dice)
  for _, track in ipairs(side.strained) do
    peril.because "their own stress die"
    harm.stress(actor, track, D4)
  end
  peril.because()
end

---The same for a hazard. It returns false if a hook stopped the roll.
---@param side heroic.Side
---@param review? fun(side: heroic.Side)
---@return boolean
function roll.hazard(side, review)
  add_doom_die(side)
  local reading = hazard.roll(side.actor, side.hand, side.reacting, function(hand)
    side.hand, side.free = hand, 1
    opportunities.settle(side)
    if review then
      review(side)
    end
    return read_total(side)
  end)
  if reading then
    local dice = side.reacting and reader.effect(reading) or hazard.effect_dice(side.actor, reading)
    keep_effects(side, reading, dice:list())
  end
  return reading ~= nil
end

---The doom pool's reaction.
---@param hand peril.Hand
---@return heroic.Side
function roll.doom(hand)
  local side = { hand = hand:roll(nil, "Doom reacts") }
  opportunities.settle(side)
  local reading = reader.best(hand)
  side.total, side.dice = reading.total, { reader.effect(reading) }
  return side
end

return roll
