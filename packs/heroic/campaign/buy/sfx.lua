local buying = require "campaign/buying"

peril.command "buy sfx" (buying.command {
  help = "Spends XP on an SFX: a standard one, one built from phrases, or one that is only a text.",
  example = "buy sfx nell immunity tags=cold,drowning",
  usage = "buy sfx HERO TRAIT [SET] [PARAMETER=VALUE…]",
  questions = buying.slot_questions(),
  buy = function(hero)
    buying.pay(hero, "sfx", "a new SFX")
    buying.add_slot(hero, "sfx")
  end,
})
