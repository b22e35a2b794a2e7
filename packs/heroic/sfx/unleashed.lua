local sfx = require "sfx"

peril.question "unleashed" (sfx.question("unleashed", {
  type = "text",
  help = "It needs its power in an action's pool. Say step or double.",
}))

peril.trait "unleashed" {
  help = "Step up or double a power for an action. If that fails, doom gains the power's die.",
  text = function(self)
    return ("Step up or double %s for an action. If that fails, doom gains its die."):format(
      self.power or "a power")
  end,
  kinds = sfx.CHARACTERS,
  params = { set = sfx.SET, power = sfx.POWER },
  check = sfx.check_power,
  before = {
    pool_ready = function(self, e)
      local roll = e.roll
      if roll.reacting or not sfx.joins(self, roll) then
        return
      end
      local choices, amplify = sfx.amplifications(self, roll, self.power)
      if #choices > 0 then
        sfx.offer(self, e, {
          question = "unleashed",
          text = "a power steps up or doubles",
          cost = peril.is(self.owner, "hero") and "a failure adds its die to doom" or "a failure costs a doom die",
          choices = choices,
          advice = true,
          run = function(choice)
            local power, die = amplify(choice)
            sfx.after(self, roll, function(won)
              if not won then
                sfx.add_doom(self, sfx.printed(self, power) or die)
              end
            end)
          end,
        })
      end
    end,
  },
}
