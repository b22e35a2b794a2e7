local points = require "rules/points"

peril.question "shrug-off" {
  type = "bool",
  prompt = function(about)
    return ("Does %s pay to ignore the %s %s?"):format(about.actor.name, about.die, about.what)
  end,
  help = "Someone who is invulnerable may pay a plot point to ignore stress or a complication with a certain tag.",
  who = "actor",
  check = function(yes, about)
    return yes and points.lack(about.actor, "ignoring it") or nil
  end,
  suggest = function(about)
    return points.purse(about.actor) > 0
  end,
}

peril.trait "invulnerable" {
  text = "A plot point ignores stress or a complication that is tagged {tag}.",
  params = { tag = { default = "physical", help = "The tag. A stress track's name counts as one." } },
  before = {
    inflict = function(self, e)
      local tagged = peril.contains(e.tags or {}, self.tag) or peril.same(e.effect, self.tag)
      local what = e.effect == "complication" and e.name or e.effect .. " stress"
      local about = { actor = e.target, die = e.die, what = what }
      if tagged and e.target == self.owner and peril.ask("shrug-off", about) then
        points.pay(self.owner, self.name)
        e:cancel("%s ignores the %s", self.owner, what)
      end
    end,
  },
}
