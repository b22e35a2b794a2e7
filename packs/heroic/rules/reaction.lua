-- A target's reaction to an attack, and what comes of it.

local contest = require "rules/contest"
local counter = require "rules/counter"
local effects = require "rules/effects"
local harm = require "rules/harm"
local hazard = require "hazards:hazard"
local ladder = require "rules/ladder"
local offers = require "rules/offers"
local points = require "rules/points"
local pool = require "rules/pool"
local reader = require "hazards:roll"
local roll = require "rules/roll"
local sheet = require "rules/sheet"
local shutdown = require "rules/shutdown"
local totals = require "rules/totals"

local is = peril.is

local reaction = {}

offers.question("guard", {
  prompt = function(about)
    return ("%s is attacked. Does %s use an SFX?"):format(about.target, about.actor)
  end,
  help = "Some SFX act when an ally is attacked.",
  routine = true,
})

offers.question("after-reaction", {
  prompt = function(side)
    return ("Does %s use an SFX on the %s effect?"):format(side.actor, side.stake[1])
  end,
  help = "These come once a reaction has held or lost, before any effect lands.",
  routine = true,
})

local targeted_offers, reacted_offers = offers.lister "targeted", offers.lister "reacted"

-- Each ally with something to offer is asked in turn, until one of them reacts in the target's place.
local function defender_of(action, target)
  local list = is(target, "character") and targeted_offers(target, action)
  if not list then
    return target
  end
  action.defender = nil
  for _, ally in ipairs(peril.in_play "character") do
    local own = {}
    for _, offer in ipairs(list) do
      if offer.trait.owner == ally then
        table.insert(own, offer)
      end
    end
    if #own > 0 and not action.defender then
      offers.choose("guard", { actor = ally, target = target }, own, true)
    end
  end
  return action.defender or target
end

local function choices_on_winning(side)
  local attacker = side.attack.actor
  if side.free_counter then
    return { "effect" }
  elseif not points.can_pay(side.actor) then
    return {}
  elseif not hazard.yields_to(attacker) or side.stunt or hazard.yields(attacker, side.tags) then
    return { "counter", "effect" }
  end
  return sheet.on_paper(side.actor) and { "counter", "with", "effect" } or {}
end

local function choices_on_losing(side)
  local actor, action, ids = side.actor, side.attack, {}
  local reach = side.hand:best((side.keeps or peril.rules.total_dice) + points.purse(actor), reader.SET_ASIDE)
  if not contest.wins(action.total, reach) then
    table.insert(ids, "extra-total")
  end
  if points.can_pay(actor) and peril.contains(harm.TRACKS, action.effect) and actor.stress[action.effect] then
    table.insert(ids, "shift")
  end
  return ids
end

-- A defender gets a menu only if a choice in it could change something.
local function review(side, sfx)
  local best, effect = totals.best(side), reader.effect(totals.best(side, true))
  local losing = contest.wins(side.attack.total, best.total)
  local ids = losing and choices_on_losing(side) or choices_on_winning(side)
  if #ids > 0 or losing and (sfx or effect > reader.effect(best) and effect > side.stake[1]) then
    totals.offer(side, ids, sfx)
  end
end

-- It returns false if the defender does not roll, as they need not against an action that has failed.
local function react(side)
  local defender = side.actor
  if is(defender, "hazard") then
    side.hand = hazard.hand(defender)
    if not roll.hazard(side) then
      side.total, side.dice = 0, { ladder.bottom() }
    end
    return true
  end
  shutdown.refresh(defender)
  pool.ask_stunt(side)
  local words = peril.ask("react", side)
  if #words == 0 and side.attack.total == 0 then
    return false
  end
  pool.gather(side, words)
  roll.character(side, "reacts", review)
  return true
end

local function strike(action, side)
  local list = {}
  for _, kept in ipairs(side.stake) do
    if action.struck then
      effects.intend(action)
    end
    action.struck = true
    local effect, name = effects.meant(action, side.actor)
    local die, beyond = contest.carry(action, side, kept, effect)
    if die then
      list[#list + 1] = { die = die, beyond = beyond, effect = effect, name = name }
    end
  end
  effects.land(action, side.actor, list)
end

---Has a target react to an action, and applies the result. It returns whether the action won.
---@param action heroic.Side
---@param target peril.Entity
---@param dice peril.Dice[] the effect dice that are aimed at this target
---@return boolean
function reaction.resolve(action, target, dice)
  if target.status ~= "active" then
    return false
  end
  local defender = action.total > 0 and defender_of(action, target) or target
  local side = { actor = defender, targets = { action.actor }, reacting = true, attack = action, stake = dice }
  if not react(side) then
    return false
  end
  local won, is_character = contest.judge(action, side), is(defender, "character")
  side.held = not won or nil
  local list = is_character and reacted_offers(defender, side)
  if list then
    offers.choose("after-reaction", side, list)
  end
  if won then
    strike(action, side)
  elseif is_character then
    counter(side)
  end
  roll.conclude(side, not won)
  return won
end

return reaction
