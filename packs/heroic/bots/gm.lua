-- The bots that play the GM.

local hazard = require "hazards:hazard"
local tactics = require "bots/tactics"
local turn = require "rules/turn"

-- A villain goes once a hero has had a turn. Hazards wait for the end of the round.
local function gm(spec, pick)
  spec.gm, spec.answers = true, tactics.answers(spec.answers or {})
  function spec.move()
    local villain = peril.first("villain", "acted", false)
    local heroes = villain and peril.in_play "hero"
    if not villain or peril.scene.transition or #turn.waiting "hero" == #heroes then
      return
    end
    local command, answers = tactics.invoke(villain)
    if command then
      return command, answers
    end
    return "attack", { who = villain, targets = tactics.has_area_attack(villain) and heroes or { pick(heroes) } }
  end
  return spec
end

peril.bot "steady" (gm({
  help = "A GM who takes every suggestion, and whose villains use their SFX and attack the heroes by turns.",
  default = true,
}, function(heroes)
  return heroes[peril.scene.round % #heroes + 1]
end))

peril.bot "gentle" (gm({
  help = "A GM who never lets a hazard spread, and whose villains attack whoever is least hurt.",
  answers = {
    opportunity = function()
      return "doom-add"
    end,
  },
}, function(heroes)
  return tactics.by_harm(heroes)[#heroes]
end))

-- More dice keep a hazard alive, but only larger ones hurt, so past this many it steps them up.
local ENOUGH_DICE = 6

local function lender(field)
  return function(side)
    for _, hero in ipairs(side.targets) do
      if next(hero[field]) then
        return hero
      end
    end
  end
end

peril.bot "ruthless" (gm({
  help = "A GM who has a hazard spread at every opportunity, spends doom, and goes for whoever is most hurt.",
  answers = {
    opportunity = function()
      for _, h in ipairs(peril.in_play "hazard") do
        if peril.traits(h, "spread")[1] then
          return #h.pool >= ENOUGH_DICE and hazard.can_step(h.pool) and "spread-step" or "spread-add"
        end
      end
    end,
    targets = function()
      return tactics.by_harm(peril.in_play "hero")
    end,
    ["borrow-stress"] = lender "stress",
    ["borrow-complication"] = lender "complications",
    ["doom-die"] = function(side)
      return not side.reacting and #peril.scene.doom > 2 and peril.scene.doom:highest() or nil
    end,
    ["extra-total"] = tactics.save_reaction,
  },
}, function(heroes)
  return tactics.by_harm(heroes)[1]
end))
