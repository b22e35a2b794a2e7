-- Reaching others in the scene, with peril.in_play.

local hazard = require "hazard"

local function is_prey(self, other)
  local wanted = peril.same(self.prey, "hazard") or peril.match(self.prey, { other.name })
  return wanted and other ~= self.owner and #other.pool > self.leaves
end

peril.trait "devour" {
  text = "When its turn starts, it takes the highest die from another {prey}, leaving it at least {leaves}.",
  kinds = { "hazard" },
  params = {
    prey = { default = "hazard", help = 'The name of what it feeds on, or "hazard" for any.' },
    leaves = { default = 1, min = 0, help = "How many dice it leaves its prey. With 0, it can finish one off." },
  },
  -- This comes before Hunger looks at the pool, so a hazard that feeds does not starve.
  before = {
    turn_start = function(self)
      for _, other in ipairs(peril.in_play "hazard") do
        if is_prey(self, other) then
          self.owner.pool = self.owner.pool + other.pool:highest()
          return hazard.set_pool(other, other.pool:remove "highest")
        end
      end
    end,
  },
}
