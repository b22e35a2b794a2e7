-- The odds of a move, from its dice: `odds 4d10 2d6 d8 weakness`.

local patrol = require "patrol"

peril.odds "move" {
  options = { "weakness", "strength" },
  count = function(dice, against, options)
    local hand = not against and patrol.hand_of(dice)
    if not hand then
      return nil
    end
    local scores = patrol.scores(options.weakness, options.strength)
    local odds, results = peril.tally_odds(hand, scores), peril.table "danger-results"
    odds:figure("Defeats a threat", function(roll)
      return roll.hits >= peril.rules.hits_to_defeat
    end)
    odds:figure("Ends a complication", function(roll)
      return roll.hits >= peril.rules.complication_hits
    end)
    return odds:figure("The hero goes out", function(roll)
      return results:read(roll.danger, "then") == "out"
    end)
  end,
}
