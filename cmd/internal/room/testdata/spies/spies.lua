peril.question "spy-orders" {
  gm = true, prompt = "XYZZY in a question for the GM?", options = { "XYZZY", "wait" }, suggest = "wait",
}

peril.trait "watcher" {
  text = "It watches.",
  on = {
    round_start = function(self)
      self.memory.XYZZY = "XYZZY remembered"
      peril.note "XYZZY from a hook"
    end,
    board = function()
      peril.note "XYZZY on the board"
    end,
  },
}

peril.command "snoop" {
  help = "Looks about.",
  player = "who",
  questions = { { id = "who", type = "entity", kinds = "party", prompt = "Who?" } },
  run = function()
    peril.ask "who"
    if peril.roll "d6" == 1 then
      error "XYZZY in a fault"
    end
    peril.find("Baker").handler = peril.ask "spy-orders" .. " XYZZY"
  end,
}
