-- Gathering a pool from trait names or plain dice, and paying for what is not free.

local harm = require "rules/harm"
local notation = require "rules/notation"
local points = require "rules/points"
local sheet = require "rules/sheet"
local suggest = require "rules/suggest"
local traits = require "rules/traits"

local ask, is = peril.ask, peril.is

local pool = {}

---One side of a contest: who rolls, and all that is known of the roll so far.
---@class heroic.Side
---@field actor peril.Entity
---@field targets peril.Entity[] whom it is against; none for the doom pool
---@field command? string for an action: attack, act, support, recover and so on
---@field reacting? boolean
---@field attack? heroic.Side the action that a reaction is up against
---@field stake? peril.Dice[] the effect dice that are aimed at a defender
---@field held? boolean a reaction has won
---@field patient? peril.Entity who is to recover
---@field hand? peril.Hand
---@field tags? string[]
---@field stunt? boolean
---@field effect? string a stress track, or "complication"
---@field name? string the complication's
---@field total? integer
---@field dice? peril.Dice[] the effect dice, largest first
---@field traits? heroic.Traits what its pool can name
---@field words? string[] its pool, if the command has read that already
---@field named_sfx? string[] the SFX among the words of its pool
---@field wants_stunt? boolean a stunt has been asked for, and is not yet in the hand
---@field place? string the push, stunt or resource in the pool
---@field seconds? heroic.Trait[] each trait that is not the first from its group, and is not yet paid for
---@field strained? string[] the tracks whose own stress dice are in the hand
---@field declared? string[] the tags that came from no trait
---@field reading? hazards.Reading the dice as the roller has read them
---@field free? integer how many effect dice it keeps for free
---@field opportunity? integer the highest face that is an opportunity, if not 1
---@field keeps? integer how many dice make its total, if not the usual number
---@field discards? integer how many of its highest faces are thrown away
---@field whole_hand? peril.Hand its dice before any was thrown away
---@field steps? integer how far SFX step the effect dice up
---@field steps_for? table<string, integer> the same, for one track or for complications
---@field after? fun(won: boolean)[] what happens once it is judged

-- The sorts of trait of which a pool's first has no cost or consequence.
local FREE = { affiliation = true, distinction = true, power = true, specialty = true, stress = true }

local function append(side, key, item)
  side[key] = side[key] or {}
  table.insert(side[key], item)
end

local function is_separator(words, i)
  return words[i] == "+" and i > 1 and i < #words and words[i - 1] ~= "+"
end

local function read_word(side, word)
  local dice, trait, problem = notation.read(side, word)
  if problem then
    peril.refuse("%s", problem)
  elseif not dice then
    append(side, "named_sfx", word)
  end
  return dice, trait
end

---Puts the dice of a pool's words into a side's hand, with their tags. It changes nothing in the game, and returns
---the traits that it takes. Words that name only SFX go with the suggested pool.
---@param side heroic.Side
---@param words string[]
---@return heroic.Trait[]
function pool.read(side, words)
  local by_word, hand, carried, taken, count = traits.of(side).by_word, peril.hand(), {}, {}, 0
  for i = 1, #words do
    local trait = by_word[words[i]]
    local dice = trait and not trait.shut_down and trait.die
    if not dice and not is_separator(words, i) then
      dice, trait = read_word(side, words[i])
    end
    if trait then
      local sort, carries = trait.sort, trait.carries
      count = count + 1
      taken[count] = trait
      for n = 1, carries and #carries or 0 do
        carried[#carried + 1] = carries[n]
      end
      if sort ~= "push" and sort ~= "stunt" then -- their size depends on how they are paid for
        hand:add(dice, trait.name, sort)
      end
    elseif dice then
      hand:add(dice)
    end
  end
  if side.named_sfx and #side.named_sfx == #words then
    return pool.read(side, suggest.pool(side) or {})
  end
  side.hand, side.tags = hand, carried
  return taken
end

local function seized(actor)
  return is(actor, "hero") and actor.seized or nil
end

---Whether someone's next stunt is already paid for.
---@param actor peril.Entity
---@return boolean
function pool.has_stunt(actor)
  return actor.stored_stunt ~= nil or seized(actor) == "stunt"
end

-- A push, a stunt and a resource share one place in the pool.
local function take_place(side, trait)
  local actor, die, sort = side.actor, trait.die, trait.sort
  if side.place then
    peril.refuse("%s and %s cannot both be in a pool, which has one place for a push, a stunt or a resource",
      side.place, trait.name)
  end
  side.place, side.stunt = trait.name, sort == "stunt"
  if sort == "resource" then
    return
  elseif sort == "stunt" and actor.stored_stunt then
    die, actor.stored_stunt = actor.stored_stunt, nil
  elseif sort == seized(actor) then
    die, actor.seized = die:step_up(), nil
  else
    points.pay(actor, "a " .. sort)
  end
  side.hand:add(die, trait.name, sort)
end

-- Whether a pool has taken a trait from the same group before its i'th.
local function is_second(taken, i)
  local trait, second = taken[i], false
  local group = trait.group
  for j = 1, i - 1 do
    if taken[j].group == group then
      second = true
      if taken[j].word == trait.word then
        peril.refuse("%s is named twice; a pool takes a trait once", trait.word)
      end
    end
  end
  return second
end

local function pay_for(side, trait, second)
  local actor, sort, group = side.actor, trait.sort, trait.group
  if sort == "push" or sort == "stunt" or sort == "resource" then
    take_place(side, trait)
  elseif sort == "own-stress" then
    points.pay(actor, "their own stress die")
    append(side, "strained", trait.track)
  elseif second and sort == "power" then -- an SFX may yet make it free
    append(side, "seconds", trait)
  elseif second then
    points.pay(actor, "a second " .. group)
  end
  if sort == "asset" and actor.asset_lasts[trait.name] == "roll" then
    peril.because "it lasts one roll"
    harm.clear(actor, "assets", trait.name)
    peril.because()
  end
end

-- What was saved for the next roll joins this one or is lost. With plain dice, a seized push is among them.
local function use_saved(side, plain)
  local actor = side.actor
  if actor.stored_stunt and not side.place then
    take_place(side, sheet.boost "stunt")
  end
  local saved = seized(actor)
  if saved and not side.place and (saved == "stunt" or not plain) then
    take_place(side, sheet.boost(saved))
  elseif saved or actor.stored_stunt then
    peril.because(side.place and "its place is taken" or "among the dice given")
    actor.stored_stunt = nil
    if saved then
      actor.seized = nil
    end
    peril.because()
  end
end

---Asks whether a side wants a stunt, which must be known before its pool is suggested.
---@param side heroic.Side
function pool.ask_stunt(side)
  side.wants_stunt = ask("stunt", side, side.reacting) or nil
end

---Fills in a side's hand, tags and stunt from the words of its pool, and pays for all but further powers.
---@param side heroic.Side
---@param words string[]
function pool.gather(side, words)
  local taken = pool.read(side, words)
  local count = #taken
  for i = 1, count do
    if taken[i].hinders then
      points.earn(side.actor, taken[i].name .. " hinders") -- first, so that it can pay for the rest
    end
  end
  for i = 1, count do
    local second = i > 1 and is_second(taken, i)
    if second or not FREE[taken[i].sort] then
      pay_for(side, taken[i], second)
    end
  end
  if side.wants_stunt and not side.stunt then
    take_place(side, sheet.boost "stunt")
  end
  if side.actor.stored_stunt or seized(side.actor) then
    use_saved(side, count == 0)
  end
  if #side.hand == 0 then
    peril.refuse("%s's pool has no dice; name traits, or give dice such as d10 2d8", side.actor)
  end
end

---Pays for each further power from a set that no SFX has made free.
---@param side heroic.Side
function pool.pay_for_powers(side)
  for i = 1, #side.seconds do
    points.pay(side.actor, ("a second %s power"):format(side.seconds[i].group))
  end
end

---Adds the tags that a side declares to those that its traits bring.
---@param side heroic.Side
function pool.declare(side)
  -- A hazard declares no tags, so on its turn a plain with= is for those who hit back.
  local declared = ask("with", side, side.reacting and not is(side.targets[1], "hazard"))
  for i = 1, #declared do
    table.insert(side.tags, declared[i])
  end
  side.declared = declared[1] and declared
end

---A copy of a side with the hand that some words would give it, for menus. Nothing is paid.
---@param side heroic.Side
---@param words string[]
---@return heroic.Side copy
---@return heroic.Trait[] traits
function pool.preview(side, words)
  local copy = {}
  for key, value in pairs(side) do
    copy[key] = value
  end
  return copy, pool.read(copy, words)
end

---A hand as text: "team d10, Gale d8".
---@param hand peril.Hand
---@return string
function pool.describe(hand)
  local parts, source, dice = {}, nil, nil
  for _, d in ipairs(hand) do
    if d.source ~= source then
      source, dice = d.source, peril.dice()
      table.insert(parts, "")
    end
    dice = dice + d.die
    parts[#parts] = source == "" and tostring(dice) or source .. " " .. dice
  end
  return peril.join(parts)
end

return pool
