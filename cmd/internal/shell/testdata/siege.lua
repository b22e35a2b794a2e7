peril.command "next" {
  help = "Ends the round, and widens the breach.",
  run = function()
    peril.scene.breach = peril.scene.breach + 1
    peril.next_round()
  end,
}

peril.command "slay" {
  help = "Defeats a foe.",
  questions = { { id = "foe", type = "entity", kinds = "foe" } },
  run = function()
    peril.ask("foe").status = "defeated"
  end,
}

peril.trait "vow" { params = { die = { type = "die", default = "d6" } } }

peril.trait "tally" {
  on = {
    defeat = function(self, e)
      self.memory.slain = (self.memory.slain or 0) + 1
      peril.say("%s makes %d.", e.target, self.memory.slain)
    end,
  },
}

peril.rule "siege" {
  default = {
    muster = function(_, e)
      for _ = 1, e.count or 2 do
        peril.add "knight"
      end
    end,
    judge = function(_, e)
      if peril.scene.breach >= 5 then
        e.outcome = "lost"
      elseif #peril.in_play "foe" == 0 and #peril.all "foe" > 0 then
        e.outcome = "won"
      end
    end,
  },
}
