-- Reading a rolled hand as a total and effect dice, and paying to keep more of either.

local points = require "rules/points"
local reader = require "hazards:roll"

local ask = peril.ask

local totals = {}

local IN_TOTAL, AS_EFFECT = "another die in the total", "another effect die"

local function spend_question(what, kept)
  local function spare(side)
    return math.max(#side.reading.spare - kept(side), 0)
  end
  return {
    type = "int",
    prompt = "How many?",
    brief = "Pay for " .. what,
    help = "Each costs a hero a plot point, and the GM a doom die at least as large.",
    who = "actor",
    optional = true,
    min = 0,
    max = function(side)
      return math.min(spare(side), points.purse(side.actor))
    end,
    check = function(count, side)
      local dice = side.reading.spare
      if count > spare(side) then
        return ("the roll has %d to spare for that, not %d"):format(spare(side), count)
      elseif count > points.purse(side.actor) then
        return ("%s can pay for %d, not %d"):format(side.actor.name, points.purse(side.actor), count)
      end
      return count > 0 and points.lack(side.actor, what, dice[#dice].die) or nil
    end,
    suggest = false,
  }
end

peril.question "extra-total" (spend_question(IN_TOTAL, function()
  return 0
end))

peril.question "extra-effects" (spend_question(AS_EFFECT, function(side)
  return side.dice and #side.dice or side.free or 1
end))

---A side's best total or, with `effect_first`, its best effect, before anything is bought.
---@param side heroic.Side
---@param effect_first? boolean
---@return hazards.Reading
function totals.best(side, effect_first)
  return reader.best(side.hand, effect_first, side.keeps)
end

---What a rolled hand comes to: "Total 12 against 9, effect d6 (or 10, d8)".
---@param side heroic.Side
---@return string
function totals.summary(side)
  local best, other = totals.best(side), totals.best(side, true)
  local against = side.attack and " against " .. side.attack.total or ""
  local text = ("Total %d%s, effect %s"):format(best.total, against, reader.effect(best))
  if reader.effect(other) > reader.effect(best) then
    text = ("%s (or %d, %s)"):format(text, other.total, reader.effect(other))
  end
  return text
end

---Offers one menu of what can be done with a rolled hand.
---@param side heroic.Side
---@param ids string[] the questions beside `keep`
---@param sfx? heroic.Offer[] those that could still be used
function totals.offer(side, ids, sfx)
  local actor, reading = side.actor, totals.best(side)
  if sfx then
    table.insert(ids, "after-roll")
  end
  if #reading.spare > 0 then
    table.insert(ids, 1, "keep")
  end
  -- Each question in the menu reads its own part of this.
  local about = { actor = actor, target = actor, targets = side.targets, reading = reading }
  about.hand, about.keeps, about.free, about.offers = side.hand, side.keeps, side.free, sfx
  about.effect = side.attack and side.attack.effect
  peril.menu(totals.summary(side) .. ". Anything more?", ids, about, true)
end

-- The highest face that can be paid for, and among equals the smaller die. A best effect is left alone if it can be.
local function best_addition(actor, reading)
  local spare, best, effect = reading.spare, nil, nil
  if reading.effect_first and #spare > 1 then
    for i, d in ipairs(spare) do
      if d.die == spare[1].die and (not effect or d.face < spare[effect].face) then
        effect = i
      end
    end
  end
  for i, d in ipairs(spare) do
    if i ~= effect and points.can_pay(actor, d.die) and (not best or d.face >= spare[best].face) then
      best = i
    end
  end
  return best or #spare
end

---Has the roller choose the dice for the total, and pay for any more.
---@param side heroic.Side
---@return hazards.Reading
function totals.read(side)
  local actor = side.actor
  local reading = reader.read(side, side.reacting)
  side.reading = reading
  for _ = 1, ask("extra-total", side, side.reacting) or 0 do
    local d = table.remove(reading.spare, best_addition(actor, reading))
    points.pay(actor, IN_TOTAL, d.die)
    reading.total = reading.total + d.face
    table.insert(reading.kept, d)
  end
  return reading
end

---Takes the largest usable die that is neither in the total nor an effect, if there is one.
---@param side heroic.Side
---@return peril.Dice?
function totals.take_unused(side)
  local d = table.remove(side.reading.spare, #side.dice + 1)
  return d and d.die
end

---Settles a side's total and its effect dice, with any more that it pays for.
---@param side heroic.Side
---@param dice peril.Dice[] those that it keeps for free
function totals.keep_effects(side, dice)
  local actor, spare = side.actor, side.reading.spare
  side.total, side.dice = side.reading.total, dice
  for _ = 1, ask("extra-effects", side, side.reacting) or 0 do
    local i = #dice + 1
    while i < #spare and not points.can_pay(actor, spare[i].die) do
      i = i + 1
    end
    points.pay(actor, AS_EFFECT, spare[i].die)
    -- The effect dice stay at the front of the spare ones.
    table.insert(spare, #dice + 1, table.remove(spare, i))
    table.insert(dice, spare[#dice + 1].die)
  end
end

---Marks each die of a roll as in the total or as an effect, for the pages that draw it.
---@param side heroic.Side
function totals.mark(side)
  local reading = side.reading
  for _, d in ipairs(reading.kept) do
    d.counts = "total"
  end
  for i = 1, math.min(#side.dice, #reading.spare) do
    reading.spare[i].counts = "effect"
  end
end

return totals
