local sfx = require "sfx"

peril.question "area-attack" (sfx.question("area-attack", { help = "It needs several targets.", suggest = true }))

peril.trait "area-attack" {
  text = "For each further target, add a {die} and keep another effect die. Each target reacts.",
  kinds = sfx.CHARACTERS,
  params = {
    set = sfx.SET,
    die = { type = "die", ladder = true, default = "d6", help = "What each further target adds." },
  },
  check = sfx.check_set,
  priority = 1,
  before = {
    roll = function(self, e)
      local roll = e.roll
      if #e.targets > 1 and not roll.spread_out and sfx.joins(self, roll) and peril.ask("area-attack", roll) then
        roll.spread_out = true -- a second copy, in another set, adds nothing
        for _ = 2, #e.targets do
          sfx.add(self, roll, self.die)
          e.effects = e.effects + 1
        end
      end
    end,
  },
}
