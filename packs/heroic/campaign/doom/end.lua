local points = require "rules/points"
local turn = require "rules/turn"

local REASONS = {
  lost = "The GM has spent doom to end it.",
  won = "The GM has spent doom to end it, and the win has a price.",
}

peril.command "doom end" {
  help = "Spends 2d12 of doom to end the scene. The GM says whether the heroes lost, or won at a price.",
  example = "doom end won",
  questions = {
    {
      id = "outcome",
      prompt = "How does it end for the heroes?",
      gm = true,
      options = { { "lost", "they lose" }, { "won", "they win, at a price" } },
      suggest = "lost",
    },
  },
  run = function()
    turn.require_playing()
    if peril.scene.transition then
      peril.refuse "nobody wins or loses a transition scene; next ends it"
    end
    points.spend_doom(peril.rules.doom_to_end, "ending the scene")
    local outcome = peril.ask "outcome"
    peril.finish(outcome, REASONS[outcome])
  end,
}
