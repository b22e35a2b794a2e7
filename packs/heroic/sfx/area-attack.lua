peril.trait "area-attack" {
  text = "For each further target, add a d6 and keep another effect die. Each target reacts.",
  params = { die = { type = "die", ladder = true, default = "d6", help = "What each further target adds." } },
  before = {
    roll = function(self, e)
      for _ = 2, #e.targets do
        e.hand:add(self.die, self.name, "sfx")
        e.effects = e.effects + 1
      end
    end,
  },
}
