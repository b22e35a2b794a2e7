-- A hero's or villain's action, up to its total.

local contest = require "rules/contest"
local hazard = require "hazards:hazard"
local notation = require "rules/notation"
local points = require "rules/points"
local pool = require "rules/pool"
local reader = require "hazards:roll"
local roll = require "rules/roll"
local sheet = require "rules/sheet"

local action = {}

-- Whether the first target's Immunity would stop an attack for which the line has made no provision.
local function futile(side, words)
  local actor, target = side.actor, side.targets[1]
  local provided = peril.given "stunt" or peril.given "with" or peril.given "effect"
  if provided or actor.kind == "hero" and actor.seized == "stunt" or not (target and hazard.yields_to(target)) then
    return false
  end
  for _, word in ipairs(words or sheet.suggest(side)) do
    local _, trait = notation.read(side, word)
    if trait and (trait.sort == "stunt" or sheet.pierces(actor, trait.name, target)) then
      return false
    end
  end
  return true
end

---Asks for an action's pool, with one menu for all that is optional, and gathers it.
---@param side heroic.Side
---@param intend? fun(side: heroic.Side) asks what the effect is to be
function action.prepare(side, intend)
  local actor = side.actor
  local e = { actor = actor, questions = intend and { "effect", "with", "stunt" } or { "with", "stunt" } }
  local words = side.words or (peril.given "pool" or sheet.on_paper(actor)) and peril.ask("pool", side)
  if not words then
    table.insert(e.questions, 1, "pool")
  end
  if actor.kind == "villain" then
    table.insert(e.questions, "doom-die")
  end
  peril.emit("prepare", e)
  if futile(side, words) then
    peril.menu("Immunity would stop this. Change anything?", e.questions, side, true)
  else
    peril.menu("Anything before the roll?", e.questions, side)
  end
  if intend then
    intend(side)
  end
  pool.gather(side, words or peril.ask("pool", side))
  pool.declare(side)
end

local function review(side)
  local best = reader.best(side.hand)
  local can_spend = #best.spare > 0 and not points.lack(side.actor, "", best.spare[#best.spare].die)
  if can_spend or reader.effect(reader.best(side.hand, true)) > reader.effect(best) then
    roll.offer(side, { "extra-total", "extra-effects" })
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
