local sfx = require "sfx"

-- An effect earns one plot point, however many sets have this Limit, so only the first that it fits acts.
local function is_first_to_fit(self, e)
  for _, copy in ipairs(peril.traits(self.owner, "marked")) do
    if sfx.tagged(e, { copy.tag }) then
      return copy.key == self.key
    end
  end
end

peril.trait "marked" {
  text = "Gain a plot point when something tagged {tag} affects them.",
  kinds = sfx.CHARACTERS,
  params = { set = sfx.SET, tag = { default = "mutant", help = "The tag of what is made to hurt them." } },
  check = sfx.check_set,
  on = {
    inflict = function(self, e)
      if e.target == self.owner and is_first_to_fit(self, e) then
        sfx.earn(self)
      end
    end,
  },
}
