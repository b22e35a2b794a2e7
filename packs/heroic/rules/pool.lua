-- Gathering a pool from trait names or plain dice, and paying for what is not free.

local notation = require "rules/notation"
local points = require "rules/points"
local sheet = require "rules/sheet"

local pool = {}

---One side of a contest: who rolls, and all that is known of the roll so far.
---@class heroic.Side
---@field actor peril.Entity
---@field targets peril.Entity[] whom it is against; none for the doom pool
---@field reacting? boolean
---@field facing? integer the total that a reaction is up against
---@field stake? peril.Dice[] and the effect dice
---@field words? string[] its pool, if the command has read that already
---@field traits? heroic.Trait[] what its pool can name
---@field hand? peril.Hand
---@field tags? string[]
---@field declared? string[] the tags that came from no trait
---@field stunt? boolean
---@field strained? string[] the tracks whose own stress dice are in the hand
---@field effect? string a stress track, or "complication"
---@field name? string the complication's
---@field total? integer
---@field dice? peril.Dice[] the effect dice, largest first
---@field unused? peril.Dice[] the usable dice that are neither in the total nor effects
---@field steps? integer how far SFX step the effect dice up

local function pool_question(spec)
  spec.type, spec.who = "list of text", "actor"
  spec.form = function(word)
    return word ~= "+" and select(2, notation.dice(word)) or nil
  end
  spec.check = function(word, side)
    return word ~= "+" and select(3, notation.read(side, word)) or nil
  end
  spec.suggest = sheet.suggest
  return spec
end

peril.question "pool" (pool_question {
  prompt = "Which traits or dice make the pool?",
  brief = "Choose the traits; DISTINCTION:d4 earns a plot point",
  help = "Name traits, or give plain dice. One trait from each group is free. A plot point buys another, or push, "
    .. "stunt or own-physical. NAME:d4 hinders with a distinction, and NAME:2d6 splits a specialty.",
  rest = true,
  optional = true,
  open = true,
  options = function(side)
    local options = {}
    for i, trait in ipairs(sheet.on_paper(side.actor) and {} or sheet.traits(side)) do
      options[i] = { trait.name, trait.die .. " " .. trait.group }
    end
    return options
  end,
})

peril.question "react" (pool_question {
  help = "The defender's traits or dice; a plot point adds push or stunt. WHO.react= answers for one defender.",
  prompt = function(side)
    return ("What does %s roll against %d, effect %s?"):format(side.actor.name, side.facing, peril.join(side.stake))
  end,
})

peril.question "with" {
  type = "list of text",
  prompt = "Which tags does it carry?",
  brief = "Declare a tag, such as water",
  help = "A hazard's Immunity yields to certain tags. Traits in the pool bring theirs; the table may allow any other.",
  who = "actor",
  optional = true,
  suggest = {},
}

local function seized(actor)
  return actor.kind == "hero" and actor.seized or nil
end

peril.question "stunt" {
  type = "bool",
  prompt = "Pay for a stunt?",
  brief = "Pay for a stunt: a d8 that gets past Immunity",
  help = "A stunt costs a plot point, adds a d8 and gets past a hazard's Immunity.",
  who = "actor",
  optional = true,
  check = function(stunt, side)
    return stunt and not side.stunt and seized(side.actor) ~= "stunt" and points.lack(side.actor, "a stunt") or nil
  end,
  suggest = false,
}

-- A push, a stunt and a resource share one place in the pool.
local function take_place(side, trait)
  local actor, die = side.actor, trait.die
  if side.place then
    peril.refuse("%s and %s cannot both be in a pool, which has one place for a push, a stunt or a resource",
      side.place, trait.name)
  elseif trait.sort == seized(actor) then
    die, actor.seized = die:step_up(), nil
  elseif trait.sort ~= "resource" then
    points.pay(actor, "a " .. trait.sort)
  end
  side.place, side.stunt = trait.name, trait.sort == "stunt"
  side.hand:add(die, trait.name, trait.sort)
end

local function take(side, trait, dice, taken)
  local actor, sort = side.actor, trait.sort
  if taken[trait] then
    peril.refuse("%s is named twice; a pool takes a trait once", trait.name)
  end
  taken[trait] = true
  for _, tag in ipairs((sort == "power" or sort == "asset" or sort == "resource") and actor.tags[trait.name] or {}) do
    table.insert(side.tags, tag)
  end
  if sort == "push" or sort == "stunt" or sort == "resource" then
    return take_place(side, trait)
  elseif sort == "own-stress" then
    points.pay(actor, "their own stress die")
    table.insert(side.strained, trait.track)
  elseif taken[trait.group] then
    points.pay(actor, "a second " .. trait.group)
  end
  taken[trait.group] = taken[trait.group] or sort ~= "own-stress"
  side.hand:add(dice, trait.name, sort)
end

-- Plain dice get nothing but a stunt's die, so a seized push is taken to be among them.
local function use_seized(side, plain)
  local actor = side.actor
  if not side.place and (actor.seized == "stunt" or not plain) then
    take_place(side, notation.boost(actor.seized))
  else
    peril.because(side.place and "its place is taken" or "among the dice given")
    actor.seized = nil
    peril.because()
  end
end

---Fills in a side's hand, tags and stunt from the words of its pool, and pays for them.
---@param side heroic.Side
---@param words string[]
function pool.gather(side, words)
  local actor, items, taken = side.actor, {}, {}
  side.hand, side.tags, side.strained = peril.hand(), {}, {}
  for i, word in ipairs(words) do
    if word ~= "+" or i == 1 or i == #words or words[i - 1] == "+" then
      local dice, trait, problem = notation.read(side, word)
      if problem then
        peril.refuse(problem)
      elseif trait and trait.sort == "distinction" and dice ~= trait.die then
        points.earn(actor, trait.name .. " hinders") -- first, so that it can pay for the rest
      end
      table.insert(items, { dice = dice, trait = trait })
    end
  end
  for _, item in ipairs(items) do
    if item.trait then
      take(side, item.trait, item.dice, taken)
    else
      side.hand:add(item.dice)
    end
  end
  if peril.ask("stunt", side, side.reacting) and not side.stunt then
    take_place(side, notation.boost "stunt")
  end
  if seized(actor) then
    use_seized(side, next(taken) == nil)
  end
  if #side.hand == 0 then
    peril.refuse("%s's pool has no dice; name traits, or give dice such as d10 2d8", actor)
  end
end

---Adds the tags that a side declares to those that its traits bring.
---@param side heroic.Side
function pool.declare(side)
  -- A hazard declares no tags, so on its turn a plain with= is for those who hit back.
  side.declared = peril.ask("with", side, side.reacting and side.targets[1].kind ~= "hazard")
  for _, tag in ipairs(side.declared) do
    table.insert(side.tags, tag)
  end
end

return pool
