-- What a move's danger does to the hero, and the complications that come of it.

local patrol = require "patrol"

local add, ask, because = peril.add, peril.ask, peril.because

local danger = {}

peril.question "opportunity" {
  prompt = "The danger gives the GM an opening. What comes of it?",
  help = "It is a new complication, unless the move was against a hazard that can spread instead.",
  gm = true,
  options = { { "complication", "a new one arises" } },
  suggest = "complication",
}

local function name_question(id)
  return {
    id = id,
    prompt = "What is the complication? Pick one, or name your own.",
    help = "A dangerous circumstance. Its threat dice join any move that it makes riskier.",
    gm = true,
    options = patrol.offer_complications,
    open = true,
    suggest = patrol.suggest_complication,
  }
end

peril.question "complication"(name_question())

peril.maker "complication" {
  help = "Adds a dangerous circumstance. With no name, it is drawn from the table.",
  example = 'add complication "Thick Smoke"',
  usage = "add complication [NAME]",
  questions = { name_question "name" },
  run = function()
    return { name = peril.ask "name" }
  end,
}

local suffer = peril.hookable("danger", function(hero, target, _, threat_dice, complication, out)
  if threat_dice > 0 then
    hero.threat_dice = hero.threat_dice + threat_dice
  end
  if complication then
    local hazard = target and patrol.kind_of(target) == "hazard" and target
    if ask("opportunity", hazard and { hazard = hazard, first = true } or nil) == "complication" then
      add("complication", ask "complication")
    end
  end
  if out then
    hero.status = "out"
  end
end)

local RESULTS = peril.table "danger-results"
local ROLLED = peril.rules.danger_results == "rolled"

---Applies the result of a rolled move's danger.
---@param hero peril.Entity
---@param target peril.Entity?
---@param count integer
function danger.suffer(hero, target, count)
  local row = count
  if ROLLED and count > 0 and RESULTS:read(count, "then") ~= "out" then
    row = RESULTS:throw()
  end
  local threat_dice, also = RESULTS:read(row, "threat_dice", "then")
  because("%d danger", count)
  suffer(hero, target, count, threat_dice, also == "complication", also == "out")
end

return danger
