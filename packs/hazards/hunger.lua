local hazard = require "hazard"

peril.trait "hunger" {
  text = "If its pool has not changed since its last turn, its highest die steps down.",
  kinds = { "hazard" },
  priority = { turn_end = -10 }, -- it remembers the pool once other traits have changed it
  on = {
    turn_start = function(self)
      local pool = self.owner.pool
      if pool ~= self.memory.pool then
        return
      end
      -- Nothing but stress defeats a hazard, so hunger leaves the last die.
      local starved = pool:step_down "highest"
      if #starved > 0 or peril.rules.burns_out then
        hazard.set_pool(self.owner, starved)
      else
        peril.tell("%s is down to its last d4, which only stress can take", self.owner)
      end
    end,
    turn_end = function(self)
      self.memory.pool = self.owner.pool
    end,
  },
}
