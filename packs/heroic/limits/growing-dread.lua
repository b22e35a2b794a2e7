local sfx = require "sfx"

peril.trait "growing-dread" {
  text = "Both 1s and 2s are opportunities, though only 1s are set aside.",
  kinds = sfx.CHARACTERS,
  params = { set = sfx.SET },
  check = sfx.check_set,
  before = {
    roll = function(self, e)
      if sfx.joins(self, e.roll) then
        e.opportunity = 2
      end
    end,
  },
}
