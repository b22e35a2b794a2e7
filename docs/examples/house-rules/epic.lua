peril.trait "epic" {
  text = "It takes {hits} hits in one roll to defeat it.",
  kinds = { "threat" },
  params = { hits = 8 },
  before = {
    hit = function(self, e)
      e.needed = self.hits
    end,
  },
}
