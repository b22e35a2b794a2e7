peril.rule "rescues" {
  text = "A hero who goes out becomes a threat on a countdown, if anyone is left to come for them.",
  on = {
    go_out = function(_, e)
      if peril.is(e.target, "hero") and #peril.in_play "hero" > 0 then
        peril.add("threat", {
          name = "Rescue " .. e.target.name,
          countdown = peril.rules.rescue_countdown,
          traits = { rescue = { hero = e.target } },
        })
      end
    end,
  },
}

peril.trait "rescue" {
  text = "Defeat it before its countdown runs out, and {hero} is back in play.",
  kinds = { "threat" },
  params = { hero = { type = "entity", required = true } },
  on = {
    defeat = function(self)
      self.hero.status = "active"
    end,
    countdown = function(self)
      peril.tell("It is too late for %s", self.hero)
      self.owner.status = "out"
    end,
  },
}
