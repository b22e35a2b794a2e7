-- What a move's danger does to the hero, and the complications that come of it.

local patrol = require "patrol"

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
    prompt = "What is the complication?",
    help = "A dangerous circumstance. Its threat dice join any move that it makes riskier.",
    gm = true,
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

peril.rule "complications" {
  before = {
    add = function(_, e)
      if e.target.kind == "complication" then
        e.target.threat_dice = e.target.threat_dice or peril.rules.complication_dice
      end
    end,
  },
}

local function apply(e)
  local hero, target = e.hero, e.target
  hero.threat_dice = hero.threat_dice + e.threat_dice
  if e.complication then
    local hazard = target and target.kind == "hazard" and target or nil
    if peril.ask("opportunity", { hazard = hazard, first = true }) == "complication" then
      peril.add("complication", { name = peril.ask "complication" })
    end
  end
  if e.out then
    hero.status = "out"
  end
end

---Applies the result of a rolled move's danger.
---@param move table the fields of the move event
function danger.suffer(move)
  local results, row = peril.table "danger-results", move.danger
  if row > 0 and peril.rules.danger_results == "rolled" and results:read(row, "then") ~= "out" then
    row = results:throw()
  end
  local also = results:read(row, "then")
  peril.because("%d danger", move.danger)
  peril.emit("danger", {
    hero = move.hero,
    target = move.target,
    danger = move.danger,
    threat_dice = tonumber(results:read(row, "threat_dice")),
    complication = also == "complication",
    out = also == "out",
  }, apply)
end

return danger
