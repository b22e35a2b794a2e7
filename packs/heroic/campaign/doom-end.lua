local points = require "rules/points"
local turn = require "rules/turn"

peril.command "doom end" {
  help = "Spends 2d12 of doom to end the scene, which the heroes lose.",
  example = "doom end",
  run = function()
    turn.require_playing()
    points.spend_doom(peril.rules.doom_to_end, "ending the scene")
    peril.finish("lost", "The GM has spent doom to end it.")
  end,
}
