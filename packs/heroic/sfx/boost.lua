local sfx = require "sfx"

peril.question "boost" (sfx.question("boost", {
  type = "text",
  help = "Name a power in the pool. The set's largest, which is shut down, must not be there.",
}))

-- The set's largest power, unless that is shut down or is one of those that are wanted.
local function sacrifice(self, wanted)
  local top
  for set, members in pairs(self.owner.power_sets) do
    for _, die in pairs((not self.set or peril.same(set, self.set)) and members or {}) do
      top = (not top or die > top) and die or top
    end
  end
  for _, power in ipairs(sfx.powers(self)) do
    if sfx.printed(self, power) == top and not peril.contains(wanted, power) then
      return power
    end
  end
end

local function offer(self, e, candidates, in_pool)
  local choices = {}
  for _, power in ipairs(candidates) do
    if sacrifice(self, in_pool or { power }) and sfx.can_step_up(sfx.die(self, power)) then
      table.insert(choices, power)
    end
  end
  if #choices == 0 then
    return
  end
  sfx.offer(self, e, {
    question = "boost",
    text = "a power steps up",
    cost = "the set's largest is shut down",
    choices = choices,
    run = function(power)
      local given = sacrifice(self, in_pool or { power })
      if in_pool then
        sfx.amplify(self, e.roll, power, "step")
      end
      sfx.shut_down(self, "power", given, { "opportunity" })
      sfx.change_power(self, power, { steps = 1, ends = {}, until_return = given })
    end,
  })
end

peril.trait "boost" {
  text = "Shut down the set's largest power to step up another, until an opportunity brings the first back. "
    .. "It can be used in a roll, or between rolls.",
  kinds = sfx.CHARACTERS,
  params = { set = sfx.SET },
  check = sfx.check_set,
  before = {
    pool_ready = function(self, e)
      if sfx.joins(self, e.roll) and next(self.owner.power_sets) then
        local pooled = sfx.pooled(self, e.roll)
        offer(self, e, pooled, pooled)
      end
    end,
    invoke = function(self, e)
      if sfx.works(self) then
        offer(self, e, sfx.powers(self))
      end
    end,
  },
}
