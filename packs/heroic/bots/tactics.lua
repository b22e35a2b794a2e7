-- What the bots of both sides share.

local contest = require "rules/contest"
local mobs = require "rules/mobs"
local offers = require "rules/offers"
local points = require "rules/points"
local sheet = require "rules/sheet"
local shutdown = require "rules/shutdown"

local tactics = {}

local function larger(dice, name, sides)
  for key, die in pairs(dice) do
    if die.sides > sides then
      name, sides = key, die.sides
    end
  end
  return name, sides
end

---The name and the sides of someone's largest stress or complication.
---@param who peril.Entity
---@return string? name
---@return integer sides 0 if they have none
function tactics.worst(who)
  return larger(who.complications, larger(who.stress, nil, 0))
end

---Sorts characters, with the most hurt first.
---@param cast peril.Entity[]
---@return peril.Entity[]
function tactics.by_harm(cast)
  table.sort(cast, function(a, b)
    return select(2, tactics.worst(a)) > select(2, tactics.worst(b))
  end)
  return cast
end

---Whether someone has an area attack that they could use.
---@param who peril.Entity
---@return boolean
function tactics.has_area_attack(who)
  local slot = peril.traits(who, "area-attack")[1]
  return slot ~= nil and not (slot.set and shutdown.has(who, "set", slot.set))
end

---Targets for an area attack, with a mob named once for each of its dice.
---@param foes peril.Entity[]
---@return peril.Entity[]
function tactics.spread_over(foes)
  local targets = {}
  for _, foe in ipairs(foes) do
    local dice = mobs.dice(foe)
    for _ = 1, dice and math.max(#dice, 1) or 1 do
      table.insert(targets, foe)
    end
  end
  return targets
end

local invocable = offers.lister "invoke"

---A move that uses an SFX between rolls, such as Healing, or with `limit` invokes a Limit, if one advises it.
---@param who peril.Entity
---@param limit? boolean
---@return string? command
---@return table? answers
function tactics.invoke(who, limit)
  for _, offer in ipairs(invocable(who) or {}) do
    if offer.advice and (offer.trait.field == "limits") == (limit or false) then
      local choice = offer.advice ~= true and offer.advice or offer.choices and offer.choices[1]
      return limit and "limit" or "use", { character = who, trait = offer.trait.key, choice = choice }
    end
  end
end

-- One SFX to a roll, so that two never need the same die or plot point. Those that advise it take turns.
local function advised(about)
  local words = {}
  for _, offer in ipairs(about.offers) do
    if offer.advice or offer.suggested then
      table.insert(words, offers.word(offer, offer.advice))
    end
  end
  return { #words > 0 and words[peril.scene.round % #words + 1] or nil }
end

local function paper_pool(side)
  local who = side.actor
  if sheet.on_paper(who) and #(side.reacting and who.reacts_with or who.acts_with) == 0
    and not (side.reacting and side.attack.total == 0) then
    return { tostring(peril.rules.paper_pool) }
  end
end

---A bot's answers, with those that every bot gives: dice for a sheet on paper, and its choice of SFX.
---@param answers table<string, function>
---@return table<string, function>
function tactics.answers(answers)
  answers.pool, answers.react = paper_pool, paper_pool
  for _, id in ipairs { "sfx", "after-roll", "after-reaction", "guard", "resist", "improve", "now" } do
    answers[id] = advised
  end
  return answers
end

---The answer to extra-total of a defending character, who pays for another die only if it turns the result.
---@param side heroic.Side
---@return integer?
function tactics.save_reaction(side)
  local facing, reading = side.attack and side.attack.total, side.reading
  if not facing or not contest.wins(facing, reading.total) or peril.is(side.actor, "hazard") then
    return nil
  end
  for _, d in ipairs(reading.spare) do
    if not contest.wins(facing, reading.total + d.face) and points.can_pay(side.actor, d.die) then
      return 1
    end
  end
end

return tactics
