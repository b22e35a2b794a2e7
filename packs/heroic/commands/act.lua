local against_doom = require "rules/against-doom"

peril.command "act" {
  help = "Rolls against the doom pool, for something that nobody opposes. The GM reads the effect.",
  example = "act gus team heave -- holds up the bridge",
  player = "who",
  questions = against_doom.questions("who", "pool"),
  run = against_doom.as_turn(function(side)
    for _, effect in ipairs((against_doom.roll(side, "acts"))) do
      peril.tell("%s succeeds, with an effect %s", side.actor, (effect.beyond and "past " or "of ") .. effect.die)
    end
  end, "act"),
}
