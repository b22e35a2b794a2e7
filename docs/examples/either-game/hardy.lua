local hazard = require "hazards:hazard"

peril.trait "hardy" {
  text = "When their turn starts, they shake off their first complication.",
  on = {
    turn_start = function(self)
      local name = hazard.complications(self.owner)[1]
      if name then
        hazard.cure(self.owner, self.owner, name)
      end
    end,
  },
}
