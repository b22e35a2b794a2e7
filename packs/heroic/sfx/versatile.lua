local notation = require "rules/notation"
local sheet = require "rules/sheet"

peril.trait "versatile" {
  text = "{power} may be two dice one step smaller, or three two steps smaller: POWER:2d8.",
  params = { power = { default = "Any power", help = "The power that can be split." } },
  before = {
    recast = function(self, e)
      local any = self.power == "Any power" and peril.contains(sheet.powers(self.owner), e.name)
      for _, form in ipairs((any or peril.same(self.power, e.name)) and notation.splits(e.die, "d4") or {}) do
        table.insert(e.forms, form)
      end
    end,
  },
}
