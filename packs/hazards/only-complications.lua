peril.trait "only-complications" {
  text = "It never deals stress, only complications tagged {tag}.",
  params = { tag = { default = "affliction", help = "The tag of each complication that it inflicts." } },
  before = {
    intend = function(self, e)
      e.effects = { "complication" }
      table.insert(e.tags, self.tag)
    end,
  },
}
