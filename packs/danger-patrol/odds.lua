-- The odds of a move, from its dice: `odds 4d10 2d6 d8 weakness`.

local patrol = require "patrol"

local function chance_of_going_out(odds)
  local results = peril.table "danger-results"
  local function is_out(row)
    return results:read(row, "then") == "out"
  end
  local by_count = odds:chance(function(roll)
    return is_out(roll.danger)
  end)
  if peril.rules.danger_results ~= "rolled" then
    return by_count
  end
  local rolls = odds:chance(function(roll)
    return roll.danger > 0 and not is_out(roll.danger)
  end)
  return by_count + rolls * peril.sum_odds("d6"):chance(function(roll)
    return is_out(roll.value)
  end)
end

peril.odds "move" {
  options = { "weakness", "strength" },
  count = function(dice, against, options)
    local hand = not against and patrol.hand_of(dice)
    if not hand then
      return nil
    end
    local odds = peril.tally_odds(hand, patrol.scores(options.weakness, options.strength))
    odds:figure("Defeats a threat", function(roll)
      return roll.hits >= peril.rules.hits_to_defeat
    end)
    odds:figure("Ends a complication", function(roll)
      return roll.hits >= peril.rules.complication_hits
    end)
    return odds:figure("The hero goes out", chance_of_going_out(odds))
  end,
}
