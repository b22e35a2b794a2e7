-- A game asks the question "opportunity" about a table with:
--   hazard      the hazard that the roll was against, if any
--   any_hazard  true if the other hazards in play may spread too
--   first       true for the first opportunity of a roll

local hazard = require "hazard"

local function may_spread(self, about)
  return about.hazard == self.owner or about.any_hazard
end

local spread = peril.hookable("spread", function(target, pool)
  target.pool = pool
end)

-- Different dice step, so a lone die steps only once.
local function step_lowest(pool, count)
  local stepped, first = pool, math.max(#pool - count + 1, 1)
  for i = first, #pool do
    stepped = stepped:step_up(i)
  end
  if #pool > 0 and pool[first]:step_up() == pool[first] then
    peril.detail("A %s would go past %s, and stays", pool[first], pool[first])
  end
  return stepped
end

peril.trait "spread" {
  text = "The GM may spend an opportunity to add dice to its pool, or to step up its lowest dice.",
  kinds = { "hazard" },
  params = {
    dice = { type = "dice", ladder = true, help = "What it adds, if not the setting spread_dice." },
    steps = { type = "int", min = 1, help = "How many dice step up, if not the setting spread_steps." },
  },
  offers = {
    {
      question = "opportunity",
      answer = "spread-add",
      text = "its pool gains dice",
      when = may_spread,
      run = function(self)
        spread(self.owner, self.owner.pool + (#self.dice > 0 and self.dice or peril.rules.spread_dice))
      end,
    },
    {
      question = "opportunity",
      answer = "spread-step",
      text = "its lowest dice step up",
      when = may_spread,
      suggest = function(self, about)
        return about.hazard == self.owner and about.first and hazard.can_step(self.owner.pool)
      end,
      run = function(self)
        spread(self.owner, step_lowest(self.owner.pool, self.steps or peril.rules.spread_steps))
      end,
    },
  },
}
