local against_doom = require "rules/against-doom"
local harm = require "rules/harm"

peril.command "support" {
  help = "Rolls against the doom pool to give an ally an asset, with any tags that with= declares.",
  example = 'support gus nell name="Broken Dam" with=water',
  questions = {
    "who",
    { id = "ally", type = "entity", kinds = { "hero", "villain" }, prompt = "Who gets the asset?" },
    "pool",
    {
      id = "name",
      prompt = "What is the asset called?",
      who = "actor",
      suggest = function(side)
        return "Help from " .. side.actor.name
      end,
    },
    "with", "stunt", "keep", "extra-total", "extra-effects", "opportunity",
  },
  run = against_doom.as_turn(function(side)
    local ally, name = peril.ask("ally", side), peril.ask("name", side)
    for _, effect in ipairs(against_doom.roll(side, "supports " .. ally.name)) do
      harm.asset(ally, name, effect.die, effect.beyond, side.declared)
    end
  end),
}
