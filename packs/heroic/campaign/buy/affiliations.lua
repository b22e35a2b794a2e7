local buying = require "campaign/buying"

peril.command "buy affiliations" (buying.command {
  help = "Spends XP to swap the dice of two affiliations.",
  example = "buy affiliations nell solo team",
  questions = {
    { id = "one", prompt = "Swap which affiliation?", who = "hero", group = "swap", options = "rules.affiliations" },
    {
      id = "other",
      prompt = "With which?",
      who = "hero",
      group = "swap",
      options = "rules.affiliations",
      check = function(other, about)
        return other == about.one and "name two different affiliations" or nil
      end,
    },
  },
  buy = function(hero)
    buying.pay(hero, "affiliations", "swapping affiliations")
    local one, other, dice = peril.ask "one", peril.ask "other", hero.affiliations
    dice[one], dice[other] = dice[other], dice[one]
    peril.tell("%s is now %s %s and %s %s", hero, peril.title(one), dice[one], peril.title(other), dice[other])
  end,
})
