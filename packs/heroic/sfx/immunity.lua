local sfx = require "sfx"

peril.trait "immunity" {
  text = "A plot point ignores stress, trauma or a complication that is tagged {tags}.",
  kinds = sfx.CHARACTERS,
  params = { set = sfx.SET, tags = { type = "list of word", help = "The tags that it covers." } },
  check = function(self)
    return #self.tags == 0 and self.name .. ' must say what it covers, as in tags = ["poison"]' or sfx.check_set(self)
  end,
  priority = 2,
  before = sfx.ignoring(function(self, blow)
    return sfx.tagged(blow, self.tags)
  end),
}
