-- How "odds 3d6" reads dice in this game.

local rules = require "rules"

peril.odds "tackle" {
  count = function(dice)
    return peril.tally_odds(dice, rules.scores()):figure("The hero takes harm", function(roll)
      return roll.hits == 0
    end)
  end,
}
