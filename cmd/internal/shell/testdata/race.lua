peril.command "dash" {
  help = "Moves a runner by a roll. Then come the pace and the lane.",
  example = "dash ada pace=2",
  questions = {
    { id = "runner", type = "entity", kinds = "runner", prompt = "Who runs?" },
    { id = "pace", type = "int", min = 1, max = 3, suggest = 1, prompt = "How fast?" },
    { id = "lane", options = { "left", "right" }, suggest = "left", gm = true, prompt = "Which lane?" },
  },
  run = function()
    local runner = peril.ask "runner"
    local roll = peril.roll "d6"
    runner.at = runner.at + roll * peril.ask "pace"
    peril.say("In the " .. peril.ask "lane" .. " lane.")
  end,
}

-- Its count is not in the state, as a test should find out.
local cheers = 0

peril.command "cheer" {
  help = "Moves the scene on by one round more each time.",
  run = function()
    cheers = cheers + 1
    peril.run("set scene.round " .. peril.scene.round + cheers)
  end,
}
