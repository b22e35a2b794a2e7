-- Giving the GM a choice, with a question, and adding dice to a roll.

peril.question "discharge" {
  type = "bool",
  prompt = function(about)
    local trait = about.trait
    return ("%s: does %s spend a %s to roll %s more?"):format(trait.name, trait.owner, about.die, trait.dice)
  end,
  help = "The die is rolled one last time, and is then gone from its pool.",
  who = "actor",
  gm = true,
  suggest = true,
}

peril.trait "discharge" {
  text = "On its turn, if it has more than {keeps} dice, it may spend its lowest to add {dice} to the roll.",
  kinds = { "hazard" },
  params = {
    dice = { type = "dice", ladder = true, default = "2d12", help = "What joins the roll." },
    keeps = { default = 2, min = 1, help = "How many dice it never spends." },
  },
  before = {
    hazard_roll = function(self, e)
      local owner, pool = self.owner, self.owner.pool
      if e.reacting or #pool <= self.keeps or #self.dice == 0 then
        return
      end
      if peril.ask("discharge", { actor = owner, trait = self, die = pool:lowest() }) then
        owner.pool = pool:remove "lowest"
        e.hand:add(self.dice, self.name)
      end
    end,
  },
}
