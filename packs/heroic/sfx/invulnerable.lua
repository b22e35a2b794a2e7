local sfx = require "sfx"

peril.trait "invulnerable" {
  help = "A plot point ignores stress, trauma or a complication with a tag, unless it also has one of some others.",
  text = function(self)
    local unless = #self.except > 0 and ", unless it is also " .. peril.join(self.except, "or") or ""
    return ("A plot point ignores stress, trauma or a complication that is tagged %s%s."):format(self.tag, unless)
  end,
  kinds = sfx.CHARACTERS,
  params = {
    set = sfx.SET,
    tag = { default = "physical", help = "The tag. A stress track's name counts as one." },
    except = { type = "list of word", help = "The tags that get past it." },
  },
  check = sfx.check_set,
  priority = 1,
  before = sfx.ignoring(function(self, blow)
    return sfx.tagged(blow, { self.tag }) and not sfx.tagged(blow, self.except)
  end),
}
