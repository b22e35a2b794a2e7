local against_doom = require "rules/against-doom"
local points = require "rules/points"
local shutdown = require "rules/shutdown"
local turn = require "rules/turn"

peril.question "restore" {
  prompt = "What returns?",
  help = "Each shutdown says how it ends, and the sheet lists them.",
  who = "actor",
  options = function(about)
    return shutdown.restorable(about.actor, about.command == "restore" and "action" or "opportunity")
  end,
}

peril.command "restore" {
  help = "Brings back lost gear, or whatever else an action can restore, by a roll against the doom pool.",
  usage = "restore WHO [POWER-OR-SET] [TRAITS-OR-DICE…]",
  player = "who",
  questions = against_doom.questions("who", "restore", "pool"),
  run = against_doom.as_turn(function(side)
    if #shutdown.restorable(side.actor, "action") == 0 then
      peril.refuse("%s has nothing shut down that an action restores; show says how each returns", side.actor)
    end
    local name = peril.ask("restore", side)
    local _, won = against_doom.roll(side, "tries to get back " .. name)
    if won then
      shutdown.restore(side.actor, name, "action")
    end
  end, "restore"),
}

peril.command "doom restore" {
  help = "Spends a doom die to bring back a villain's power, where a hero would seize an opportunity.",
  questions = { { id = "villain", type = "entity", kinds = "villain", prompt = "Whose?", gm = true }, "restore" },
  run = function()
    turn.require_playing()
    local actor = peril.ask "villain"
    if #shutdown.restorable(actor, "opportunity") == 0 then
      peril.refuse("%s has nothing shut down that an opportunity restores; show says how each returns", actor)
    end
    local name = peril.ask("restore", { actor = actor })
    points.pay(actor, "restoring " .. name)
    shutdown.restore(actor, name, "opportunity")
  end,
}
