local sfx = require "sfx"

local ANY = "Any power"

peril.trait "versatile" {
  text = "{power} may be two dice one step smaller, or three two steps smaller: POWER:2d8.",
  kinds = sfx.CHARACTERS,
  params = { set = sfx.SET, power = { default = ANY, help = "The power that can be split." } },
  check = function(self)
    return sfx.check_set(self) or self.power ~= ANY and sfx.check_power(self) or nil
  end,
  before = {
    recast = function(self, e)
      local splittable = sfx.powers(self, self.power ~= ANY and self.power or nil)
      if peril.contains(splittable, e.name) and sfx.works(self) then
        for _, form in ipairs(sfx.splits(e.die)) do
          table.insert(e.forms, form)
        end
      end
    end,
  },
}
