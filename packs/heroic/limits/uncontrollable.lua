local sfx = require "sfx"

peril.trait "uncontrollable" {
  text = "A power is shut down and becomes a complication of its size, to gain a plot point. An opportunity, or "
    .. "clearing the complication, undoes both.",
  kinds = sfx.CHARACTERS,
  params = { set = sfx.SET },
  check = sfx.check_set,
  before = {
    invoke = function(self, e)
      sfx.offer_limit(self, e, {
        text = "a power becomes a complication, and is shut down",
        choices = sfx.powers(self),
        run = function(power)
          local complication = "Uncontrolled " .. power
          sfx.complicate(self.owner, complication, sfx.die(self, power))
          sfx.shut_down(self, "power", power, { "opportunity" }, complication)
        end,
      })
    end,
  },
}
