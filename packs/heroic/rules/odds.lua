-- The odds of a roll, alone or against a reaction: `odds d10 2d8 d6 vs 3d8`.

local contest = require "rules/contest"
local ladder = require "rules/ladder"
local reader = require "hazards:roll"

local function roll_odds(dice, effect_first)
  return peril.best_odds(dice, peril.rules.total_dice, reader.SET_ASIDE, effect_first):map(function(roll)
    return { total = roll.total, effect = roll.effect[1] or ladder.bottom() }
  end)
end

local function judge(action, reaction)
  if not contest.wins(action.total, reaction.total) then
    return { success = false, effect = peril.dice() }
  end
  local die, beyond = contest.effect(action.effect, contest.steps(action.total, reaction.total), reaction.effect)
  return { success = true, effect = beyond and "past " .. ladder.top() or die or peril.dice() }
end

peril.odds "roll" {
  options = { "best-effect" },
  ladder = true,
  count = function(dice, against, options)
    local odds = roll_odds(dice, options["best-effect"])
    if not against then
      return odds
    end
    return odds:versus(roll_odds(against), judge):figure("Succeeds", function(result)
      return result.success
    end)
  end,
}
