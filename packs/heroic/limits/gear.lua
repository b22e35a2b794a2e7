local sfx = require "sfx"

peril.trait "gear" {
  help = "Shut the power set down to gain a plot point.",
  text = function(self)
    return ("Shut %s down to gain a plot point. It returns %s."):format(
      self.set or "the set", sfx.describe_ends(self.ends))
  end,
  kinds = sfx.CHARACTERS,
  params = { set = sfx.SET, ends = sfx.ends "action" },
  check = sfx.check_one_set,
  before = {
    invoke = function(self, e)
      local set = sfx.set_of(self)
      if not sfx.is_shut_down(self, set) then
        sfx.offer_limit(self, e, {
          text = set .. " is shut down",
          run = function()
            sfx.shut_down(self, "set", set, self.ends)
          end,
        })
      end
    end,
  },
}
