local sfx = require "sfx"

peril.question "burst" (sfx.question("burst", {
  type = "text",
  help = "It needs one target, and its power in the pool. Say step or double.",
}))

peril.trait "burst" {
  help = "Against one target, step up or double a power, discard the highest face, and total three dice.",
  text = function(self)
    return ("Against one target, step up or double %s, discard the highest face, and total three dice.")
      :format(self.power or "a power")
  end,
  kinds = sfx.CHARACTERS,
  params = { set = sfx.SET, power = sfx.POWER },
  check = sfx.check_power,
  before = {
    pool_ready = function(self, e)
      local roll = e.roll
      if not (sfx.is(roll, "attack") and #roll.targets == 1 and sfx.joins(self, roll)) then
        return
      end
      local choices, amplify = sfx.amplifications(self, roll, self.power)
      if #choices > 0 then
        sfx.offer(self, e, {
          question = "burst",
          text = "a power steps up or doubles, and three dice make the total",
          cost = "the highest face is discarded",
          choices = choices,
          advice = #roll.hand >= 4,
          run = function(choice)
            amplify(choice)
            sfx.discard_highest(roll)
            sfx.add_to_total(roll)
          end,
        })
      end
    end,
  },
}
