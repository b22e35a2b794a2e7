-- A trait is hooks on events. In a game, "help api" lists them, and "trace on"
-- shows each as it happens.

peril.trait "sucking-mud" {
  text = "The first time that it takes stress, its pool gains a {die}.",
  params = { die = { type = "die", default = "d6", help = "What it gains." } },
  on = {
    stress = function(self)
      -- Whatever must outlast a command goes in self.memory, not in a variable.
      if not self.memory.spent then
        self.memory.spent = true
        self.owner.pool = self.owner.pool + self.die
      end
    end,
  },
}
