local sfx = require "sfx"

peril.trait "exhausted" {
  help = "Shut a power down to gain a plot point.",
  text = function(self)
    return ("Shut a power down to gain a plot point. It returns %s."):format(sfx.describe_ends(self.ends))
  end,
  kinds = sfx.CHARACTERS,
  params = { set = sfx.SET, ends = sfx.ends("opportunity", "transition") },
  check = sfx.check_set,
  before = {
    invoke = function(self, e)
      local powers = sfx.powers(self)
      sfx.offer_limit(self, e, {
        text = "a power is shut down",
        choices = powers,
        advice = #powers > 2 and powers[#powers],
        run = function(power)
          sfx.shut_down(self, "power", power, self.ends)
        end,
      })
    end,
  },
}
