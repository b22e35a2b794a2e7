-- Each d12 that the GM spends from doom earns XP for every hero in the scene, even one who is out.

local ladder = require "rules/ladder"
local xp = require "campaign/xp"

peril.rule "xp-for-d12s" {
  on = {
    doom_spent = function(_, e)
      local top = ladder.top()
      if e.dice:highest() ~= top then
        return
      end
      local count = 0
      for _, die in ipairs(e.dice:list()) do
        count = count + (die == top and 1 or 0)
      end
      for _, hero in ipairs(peril.all "hero") do
        if not hero.ally_of then
          xp.earn(hero, count * peril.rules.xp_per_d12, "the GM spent " .. peril.dice(count, top.sides))
        end
      end
    end,
  },
}
