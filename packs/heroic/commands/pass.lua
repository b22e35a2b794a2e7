local mobs = require "rules/mobs"
local turn = require "rules/turn"

peril.command "pass" {
  help = "Gives up someone's turn this round.",
  example = "pass nell",
  player = "who",
  questions = { "who" },
  run = function()
    turn.require_playing()
    local actor = peril.ask "who"
    turn.take(actor, function()
      peril.tell("%s %s", actor, mobs.agree(actor, "passes"))
    end)
  end,
}
