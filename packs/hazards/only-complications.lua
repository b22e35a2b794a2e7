-- Editing an event's fields in a before hook, and reminding the GM with peril.note.

peril.trait "only-complications" {
  text = "It never deals stress. Whatever it inflicts must be a complication of this sort: {tag}.",
  kinds = { "hazard" },
  params = { tag = { default = "affliction", help = "The tag of each complication that it inflicts." } },
  before = {
    intend = function(self, e)
      e.effects = { "complication" }
      table.insert(e.tags, self.tag)
    end,
  },
  on = {
    turn_start = function(self)
      peril.note("%s (%s): %s", self.name, self.owner, self.text)
    end,
  },
}
