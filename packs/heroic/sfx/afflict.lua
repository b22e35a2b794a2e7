peril.trait "afflict" {
  text = "To inflict the complication {complication}, add a d6 and step the effect up.",
  params = {
    complication = { default = "Afflicted", help = "The complication that it is good at." },
    die = { type = "die", ladder = true, default = "d6", help = "What it adds." },
  },
  before = {
    roll = function(self, e)
      if e.complication and peril.same(e.complication, self.complication) then
        e.hand:add(self.die, self.name, "sfx")
        e.steps = e.steps + 1
      end
    end,
  },
}
