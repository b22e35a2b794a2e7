local against_doom = require "rules/against-doom"

peril.command "grandstand" {
  help = "A villain spends their turn making things worse. On a win against the doom pool, the effect die joins it.",
  questions = against_doom.questions("who", "pool"),
  run = against_doom.as_turn(function(side)
    if not peril.is(side.actor, "villain") then
      peril.refuse("only a villain can grandstand, and %s is not one", side.actor)
    end
    for _, effect in ipairs((against_doom.roll(side, "grandstands"))) do
      peril.scene.doom = peril.scene.doom + effect.die
    end
  end, "grandstand"),
}
