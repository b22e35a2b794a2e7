-- A hazard's turn: one roll, and an effect die for each target that it reaches.

local contest = require "rules/contest"
local effects = require "rules/effects"
local hazard = require "hazards:hazard"
local ladder = require "rules/ladder"
local reaction = require "rules/reaction"
local roll = require "rules/roll"
local totals = require "rules/totals"
local turn = require "rules/turn"

local ask, contains = peril.ask, peril.contains

local MENU = { "targets", "effect", "power", "asset", "borrow-stress", "borrow-complication", "doom-die", "review" }

local function largest_question(field, noun)
  return {
    prompt = ("Which %s fits?"):format(noun),
    brief = "Choose its " .. noun,
    help = "A hazard rolls one power that fits, and one asset. The suggestion is the largest of each.",
    who = "actor",
    gm = true,
    optional = true,
    options = function(side)
      local options = {}
      for name, die in pairs(side.actor[field]) do
        table.insert(options, { name, tostring(die) })
      end
      if field == "assets" or #options == 0 then
        table.insert(options, "none")
      end
      return options
    end,
    suggest = function(side)
      return hazard.largest(side.actor[field]) or "none"
    end,
  }
end

peril.question "power" (largest_question("powers", "power"))
peril.question "asset" (largest_question("assets", "asset"))

local function borrow_question(field, noun)
  return {
    type = "entity",
    kinds = "character",
    prompt = ("Whose %s die does it borrow?"):format(noun),
    brief = ("Borrow a target's %s die"):format(noun),
    help = "It rolls that target's largest too. Whoever lends a die must be given an effect die.",
    who = "actor",
    gm = true,
    optional = true,
    none = "nobody",
    label = function(lender)
      return ("%s %s"):format(hazard.largest(lender[field]))
    end,
    check = function(lender, side)
      if not contains(side.targets, lender) then
        return ("%s borrows only from its targets, and %s is not one"):format(side.actor.name, lender.name)
      elseif not hazard.largest(lender[field]) then
        return ("%s has no %s die to lend"):format(lender.name, noun)
      end
    end,
    suggest = false,
  }
end

peril.question "borrow-stress" (borrow_question("stress", "stress"))
peril.question "borrow-complication" (borrow_question("complications", "complication"))

peril.question "review" {
  type = "bool",
  prompt = "Stop after the roll?",
  brief = "Stop after the roll, to pick dice or spend doom",
  who = "actor",
  gm = true,
  optional = true,
  suggest = false,
}

peril.question "assign" {
  type = "list of entity",
  kinds = "character",
  prompt = "Who gets the effect dice, largest first?",
  brief = "Deal the effect dice",
  help = "By default lenders come first, and then the targets as named. A lender who is left without gets a d4.",
  who = "actor",
  gm = true,
  optional = true,
  check = function(target, side)
    if not contains(side.targets, target) then
      return target.name .. " is not among the targets"
    end
  end,
  suggest = function(side)
    return side.targets
  end,
}

local function borrow(side, question, field, lenders)
  local lender = ask(question, side)
  if lender then
    local name, die = hazard.largest(lender[field])
    side.hand:add(die, lender.name .. "'s " .. name, "borrowed")
    lenders[lender] = true
  end
end

-- It returns the set of those who lend a die.
local function gather(side)
  local actor, lenders = side.actor, {}
  local power, asset = ask("power", side), ask("asset", side)
  side.hand = hazard.hand(actor, actor.powers[power] and power)
  if actor.assets[asset] then
    side.hand:add(actor.assets[asset], asset, "asset")
  end
  borrow(side, "borrow-stress", "stress", lenders)
  borrow(side, "borrow-complication", "complications", lenders)
  return lenders
end

local function lenders_first(targets, lenders)
  local ordered, count = {}, 0
  for _, target in ipairs(targets) do
    count = count + (lenders[target] and 1 or 0)
    table.insert(ordered, lenders[target] and count or #ordered + 1, target)
  end
  return ordered
end

local function review(side)
  if ask("review", side) then
    totals.offer(side, { "extra-total", "assign" })
  end
end

local function strike(side, lenders)
  local dice, untouched = {}, {}
  for i, target in ipairs(ask("assign", side)) do
    dice[target] = side.dice[i]
  end
  for _, target in ipairs(side.targets) do
    local die = dice[target] or lenders[target] and ladder.bottom()
    if die then
      reaction.resolve(side, target, { die })
    else
      table.insert(untouched, target)
    end
  end
  if #untouched > 0 and side.total > 0 then
    peril.detail("No effect die is left for %s", peril.join(untouched, "or"))
  end
end

local function choose_targets(side, present)
  -- The line may name someone whom the hazard's own traits have taken out as its turn started.
  side.present = present
  local targets = {}
  for _, target in ipairs(ask("targets", side)) do
    if contains(targets, target) then
      peril.refuse("%s is named twice; a hazard gives each target one effect die at most", target)
    elseif target.status == "active" then
      table.insert(targets, target)
    end
  end
  return targets
end

local function attack(actor, present)
  local intent = hazard.intent(actor)
  local side = { actor = actor, inflicts = intent.effects, name = intent.name, tags = intent.tags }
  local named = peril.attended() and peril.given "targets" -- the menu is then about those, and need not be shown
  side.targets = named and choose_targets(side, present) or peril.in_play "hero"
  if #side.targets > 0 then
    peril.menu("Change anything before it attacks?", MENU, side, not named)
  end
  if not named then
    side.targets = choose_targets(side, present)
  end
  if #side.targets == 0 or #side.inflicts == 0 then
    return peril.tell("%s attacks nobody", actor)
  end
  effects.intend(side)
  local lenders = gather(side)
  side.targets = lenders_first(side.targets, lenders)
  if roll.hazard(side, review) then
    contest.announce(side)
    strike(side, lenders)
  end
end

---Takes a hazard's turn.
---@param actor peril.Entity
return function(actor)
  local present = peril.in_play "character"
  turn.take(actor, function()
    attack(actor, present)
  end)
end
