local buying = require "campaign/buying"

peril.command "buy limit" (buying.command {
  help = "Spends XP on a Limit, which may replace another.",
  example = "buy limit nell gear replace=exhausted",
  usage = "buy limit HERO TRAIT [SET] [replace=LIMIT] [PARAMETER=VALUE…]",
  questions = buying.slot_questions {
    id = "replace",
    prompt = "Which Limit does it replace?",
    who = "hero",
    optional = true,
    options = buying.limit_options,
    suggest = false,
  },
  buy = function(hero)
    buying.pay(hero, "limit", "a new Limit")
    local old = peril.ask "replace"
    if old then
      hero.limits[old] = nil
    end
    buying.add_slot(hero, "limits")
  end,
})
