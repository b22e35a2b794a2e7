local sfx = require "sfx"

peril.question "constructs" (sfx.question("constructs", { help = "It is for support.", suggest = true }))

peril.trait "constructs" {
  text = "When making an asset, add a {die} and step the effect up.",
  kinds = sfx.CHARACTERS,
  params = { set = sfx.SET, die = { type = "die", ladder = true, default = "d6", help = "What it adds." } },
  check = sfx.check_set,
  priority = 1,
  before = {
    roll = function(self, e)
      if sfx.is(e.roll, "asset") and sfx.joins(self, e.roll) and peril.ask("constructs", e.roll) then
        sfx.add(self, e.roll, self.die)
        sfx.step_up_effect(e.roll)
      end
    end,
  },
}
