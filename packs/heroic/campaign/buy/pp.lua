local buying = require "campaign/buying"

peril.command "buy pp" (buying.command {
  help = "Spends XP on plot points.",
  example = "buy pp nell 2",
  paper = true,
  questions = { { id = "count", type = "int", min = 1, prompt = "How many?", optional = true, suggest = 1 } },
  buy = function(hero)
    local count = peril.ask "count"
    buying.pay(hero, "pp", count .. " PP", count)
    hero.pp = hero.pp + count
  end,
})
