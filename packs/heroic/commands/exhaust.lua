local points = require "rules/points"
local sheet = require "rules/sheet"
local turn = require "rules/turn"

peril.command "exhaust" {
  help = "Shuts a power down to gain a plot point, for someone with that Limit. It takes no turn.",
  example = "exhaust nell mist",
  questions = {
    "character",
    {
      id = "power",
      prompt = "Which power is shut down?",
      rest = true,
      options = function(about)
        return sheet.powers(about.actor)
      end,
      check = function(power, about)
        return peril.contains(about.actor.shut_down, power) and power .. " is shut down already" or nil
      end,
    },
  },
  run = function()
    turn.require_playing()
    local actor = peril.ask "character"
    local limit = peril.traits(actor, "exhausted")[1]
    if not limit then
      peril.refuse("%s does not have the Limit exhausted; for a sheet on paper, use pp add", actor)
    end
    peril.because(limit.name)
    table.insert(actor.shut_down, peril.ask("power", { actor = actor }))
    points.earn(actor, limit.name)
  end,
}
