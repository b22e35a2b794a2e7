-- A free roll of ladder dice is read as a total and an effect. Anything else, such as d20 or 3d6+4, is a sum.

local notation = require "rules/notation"
local reader = require "hazards:roll"

local function as_pool(text)
  local summed = text:find "%+"
  if summed and text:find "[dD]" and (text .. " "):find "%+ *%d+[ +,]" or not text:find "^[%ddD+, ]+$" then
    return nil
  end
  local words = text:gsub(" *, *", " ")
  local dice, problem = notation.dice(words)
  if problem and not summed and text:find "[ ,]" then
    peril.refuse("%s; for a sum, join the dice with +", problem)
  end
  return dice
end

peril.rule "free-roll" {
  before = {
    free_roll = function(_, e)
      local dice = as_pool(e.text)
      if not dice or #dice == 0 then
        return
      end
      e:instead(function()
        local hand = peril.hand():add(dice):roll(nil, "Roll")
        local best, other, last = reader.best(hand), reader.best(hand, true), peril.last
        last.total, last.effect, last.reaction = best.total, reader.effect(best), nil
        peril.tell("Best total: %s", reader.summary(best))
        if reader.effect(other) ~= last.effect then
          peril.tell("Best effect: %s", reader.summary(other))
        end
        local ones = hand:tally({ { counter = "ones", to = 1 } }, "ones")
        if ones > 0 then
          peril.tell(ones == 1 and "%d opportunity" or "%d opportunities", ones)
        end
      end)
    end,
  },
}
