-- A character's action, up to its total.

local contest = require "rules/contest"
local hazard = require "hazards:hazard"
local offers = require "rules/offers"
local points = require "rules/points"
local pool = require "rules/pool"
local reader = require "hazards:roll"
local roll = require "rules/roll"
local sheet = require "rules/sheet"
local shutdown = require "rules/shutdown"
local suggest = require "rules/suggest"
local totals = require "rules/totals"

local action = {}

-- Whether the first target's Immunity would stop an attack, and the line does nothing about it.
local function futile(preview, traits)
  local target = preview.targets[1]
  if not target or not hazard.yields_to(target) or hazard.yields(target, preview.tags) then
    return false
  end
  for _, trait in ipairs(traits) do
    if trait.sort == "stunt" then
      return false
    end
  end
  return not (pool.has_stunt(preview.actor) or peril.given "stunt" or peril.given "with" or peril.given "effect")
end

local function has_a_choice(list)
  for _, offer in ipairs(list) do
    if not offer.automatic and not offer.reminder and (not offer.choices or #offer.choices > 0) then
      return true
    end
  end
  return false
end

-- One menu shows the pool with its dice, and all that is optional. What the line gives decides only whether the
-- menu is shown, never how the action plays. It returns the pool's words, if it had to ask for them.
local function offer_menu(side, questions)
  local actor = side.actor
  local words = side.words or (peril.given "pool" or sheet.on_paper(actor)) and peril.ask("pool", side)
  local preview, traits = pool.preview(side, words or suggest.pool(side))
  preview.effect = side.command == "attack" and "physical" or nil
  preview.offers = roll.sfx_offers(actor, preview) or {}
  if #offers.options(preview.offers) > 0 then
    table.insert(questions, 1, "sfx")
  end
  if not words then
    table.insert(questions, 1, "pool")
  end
  local dice = pool.describe(preview.hand)
  if futile(preview, traits) then
    peril.menu(("Pool: %s. Immunity would stop this. Change anything?"):format(dice), questions, preview, true)
  else
    local always = not words and has_a_choice(preview.offers)
    peril.menu(("Pool: %s. Anything before the roll?"):format(dice), questions, preview, always)
  end
  return words
end

local emit_prepare = peril.hookable("prepare")

---Asks for an action's pool and gathers it.
---@param side heroic.Side
---@param questions string[] the ids of the command's own optional questions, for the menu
---@param intend? fun(side: heroic.Side) asks what the effect is to be
function action.prepare(side, questions, intend)
  local actor, words = side.actor, side.words
  shutdown.refresh(actor)
  table.insert(questions, "with")
  table.insert(questions, "stunt")
  if not peril.is(actor, "hero") then
    table.insert(questions, "doom-die")
  end
  emit_prepare(actor, questions)
  if peril.attended() then
    words = offer_menu(side, questions)
  end
  if intend then
    intend(side)
  end
  pool.ask_stunt(side)
  pool.gather(side, words or peril.ask("pool", side))
  pool.declare(side)
end

-- Whether Immunity will stop an attack on every target, however well it is rolled.
local function is_stopped(side)
  if side.command ~= "attack" or side.effect == "complication" or side.stunt or peril.given "effect" then
    return false
  end
  for _, target in ipairs(side.targets) do
    if not hazard.yields_to(target) or hazard.yields(target, side.tags) then
      return false
    end
  end
  return true
end

-- The attacker gets a menu only if a choice in it could change something.
local function review(side, sfx)
  if not sfx and is_stopped(side) then
    return
  end
  local best = totals.best(side)
  local can_spend = #best.spare > 0 and points.can_pay(side.actor, best.spare[#best.spare].die)
  if sfx or can_spend or reader.effect(totals.best(side, true)) > reader.effect(best) then
    totals.offer(side, { "extra-total", "extra-effects" }, sfx)
  end
end

---Rolls a prepared action.
---@param side heroic.Side
---@param title string what the actor is doing
function action.roll(side, title)
  roll.character(side, title, review)
  contest.announce(side)
end

return action
