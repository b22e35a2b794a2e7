-- A free roll of ladder dice is read as a total and an effect. Anything else, such as d20 or 3d6+4, is a sum.

local ladder = require "rules/ladder"
local notation = require "rules/notation"
local reader = require "hazards:roll"

-- It returns nil for whatever the engine should read, or refuse, as a sum.
local function as_pool(text)
  local words = text:gsub(" *, *", " ")
  for number in (" " .. words .. " "):gmatch "%f[%w](%d+)%f[%W]" do
    if not ladder.die(tonumber(number)) then
      return nil
    end
  end
  local dice, problem = notation.dice(words)
  if problem and not text:find "%+" and text:find "[ ,]" and not text:find "%d,%d%d%d" then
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
