peril.question "restore" {
  prompt = "Which power returns?",
  who = "actor",
  options = function(about)
    return about.actor.shut_down
  end,
}

peril.trait "exhausted" {
  text = "Shut a power down to gain a plot point: exhaust WHO POWER. It returns between scenes, or for a GM's 1.",
  offers = {
    {
      question = "gain",
      answer = "restore",
      text = "a power returns",
      when = function(self, about)
        return about.actor == self.owner and #self.owner.shut_down > 0
      end,
      run = function(self, about)
        local power, still = peril.ask("restore", about), {}
        for _, name in ipairs(self.owner.shut_down) do
          still[#still + 1] = name ~= power and name or nil
        end
        self.owner.shut_down = still
      end,
    },
  },
}
