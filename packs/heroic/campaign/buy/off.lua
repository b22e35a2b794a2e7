local buying = require "campaign/buying"
local sheet = require "rules/sheet"

peril.command "buy off" (buying.command {
  help = "Spends XP to remove a Limit from a power set that has several.",
  example = "buy off nell gear",
  questions = {
    {
      id = "limit",
      prompt = "Which Limit goes?",
      who = "hero",
      options = buying.limit_options,
      check = function(key, about)
        local limit = sheet.find_slot(buying.limits(about.hero), key)
        local set = buying.set_of(limit)
        if #buying.limits(about.hero, set) < 2 then
          return ("%s is the only Limit of %s; buy limit can replace it"):format(limit.name, set or about.hero)
        end
      end,
    },
  },
  buy = function(hero)
    buying.pay(hero, "limit-removal", "removing a Limit")
    hero.limits[peril.ask "limit"] = nil
  end,
})
