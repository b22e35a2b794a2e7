-- How the heroes' bot spends a transition scene.

local resources = require "campaign/resources"
local transition = require "campaign/transition"

local bot = {}

local WORTH_A_ROLL = 6 -- stress with fewer sides is not worth the risk of rolling 1s
local SAFE_TRAUMA = 8 -- trauma with more sides, or against more doom dice, is too likely to get worse
local SAFE_DOOM = 3
local SPARE_PP = 3 -- with this many plot points, one is worth a resource

-- The party's largest stress or, with none, a trauma that is worth the risk.
local function worst_ailment()
  local patient, name, most = nil, nil, 0
  for _, hero in ipairs(peril.in_play "hero") do
    for track, die in pairs(hero.stress) do
      if die.sides >= WORTH_A_ROLL and die.sides > most then
        patient, name, most = hero, track, die.sides
      end
    end
    for track, die in pairs(hero.trauma) do
      if not patient and die.sides <= SAFE_TRAUMA and #peril.scene.doom <= SAFE_DOOM then
        patient, name = hero, track .. "-trauma"
      end
    end
  end
  return patient, name
end

---The next move: a recovery roll, then a resource or a plot point, and at last the end of the scene.
---@return string command
---@return table? answers
function bot.move()
  local patient, ailment = worst_ailment()
  for _, hero in ipairs(peril.in_play "hero") do
    local specialty = resources.specialties(hero)[1]
    if patient and transition.can_recover(hero) then
      return "recover", { who = hero, whom = patient, from = ailment }
    elseif specialty and hero.pp >= SPARE_PP and not next(hero.resources) then
      return "resource", { character = hero, specialty = specialty, name = specialty .. " Contacts" }
    elseif hero.pp == 0 and hero.xp >= math.max(peril.rules.xp_prices.pp or math.huge, 1) then
      return "buy pp", { hero = hero }
    end
  end
  return "next"
end

return bot
