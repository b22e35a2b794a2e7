local notation = require "rules/notation"
local points = require "rules/points"
local turn = require "rules/turn"

peril.command "doom spend" {
  help = "Spends a doom die on one of the scene's own effects: a trigger that the setting doom_spends puts a price on.",
  questions = {
    {
      id = "trigger",
      prompt = "On what?",
      gm = true,
      options = function()
        local options = {}
        for name, die in pairs(peril.rules.doom_spends) do
          table.insert(options, { name, die .. " or larger" })
        end
        return options
      end,
      check = function(name)
        return points.lack(peril.scene, name, peril.rules.doom_spends[name])
      end,
    },
    "spend",
  },
  run = function()
    turn.require_playing()
    if not next(peril.rules.doom_spends) then
      peril.refuse "this scene has no effects of its own for doom to buy; doom remove takes a die for anything else"
    end
    local name = peril.ask "trigger"
    points.pay(peril.scene, name, peril.rules.doom_spends[name])
    peril.run("trigger fire " .. notation.word(name), true)
  end,
}
