-- The odds of a move, from its dice: `odds 4d10 2d6 d8 weakness`.

local patrol = require "patrol"

-- Only dice of the sizes that a move uses are read as a move's.
local function hand_of(dice)
  local rules, hand = peril.rules, peril.hand()
  local sizes = { rules.ability_die, rules.danger_die, rules.bonus_die, rules.threat_die }
  for _, die in ipairs(dice:list()) do
    if not peril.contains(sizes, die) then
      return nil
    end
    hand:add(die, "", die == rules.bonus_die and "bonus" or "")
  end
  return hand
end

peril.odds "move" {
  options = { "weakness", "strength" },
  count = function(dice, against, options)
    local hand, scores = hand_of(dice), patrol.scores()
    if against or not hand then
      return nil
    end
    if options.weakness then
      table.insert(scores, { counter = "hits", highest = true })
    end
    if options.strength then
      table.insert(scores, { counter = "danger", to = 1, except = not peril.rules.strength_counts_bonus and "bonus" or nil })
    end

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
