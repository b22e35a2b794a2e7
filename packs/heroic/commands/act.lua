local against_doom = require "rules/against-doom"
local mobs = require "rules/mobs"

peril.command "act" {
  main = true,
  help = "Tries what nobody opposes, by a roll against the doom pool. The GM reads the effect.",
  example = "act gus team heave -- holds up the bridge",
  player = "who",
  questions = against_doom.questions("who", "pool"),
  run = against_doom.as_turn(function(side)
    for _, effect in ipairs((against_doom.roll(side, "acts"))) do
      local size = (effect.beyond and "past " or "of ") .. effect.die
      peril.because()
      peril.tell("%s %s, with an effect %s", side.actor, mobs.agree(side.actor, "succeeds"), size)
    end
  end, "act"),
}
