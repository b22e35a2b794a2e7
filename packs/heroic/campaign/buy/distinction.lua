local buying = require "campaign/buying"

local function replace(list, old, new)
  for i, name in ipairs(list) do
    if peril.same(name, old) then
      list[i] = new
    end
  end
end

peril.command "buy distinction" (buying.command {
  help = "Spends XP to replace a distinction.",
  example = "buy distinction nell harbour Far From Home",
  questions = {
    {
      id = "old",
      prompt = "Which distinction goes?",
      who = "hero",
      options = function(about)
        return peril.copy(about.hero.distinctions)
      end,
    },
    { id = "new", prompt = "What takes its place?", who = "hero", rest = true },
  },
  buy = function(hero)
    buying.pay(hero, "distinction", "a new distinction")
    local old, new = peril.ask "old", peril.ask "new"
    for _, field in ipairs { "distinctions", "acts_with", "reacts_with" } do
      replace(hero[field], old, new)
    end
    hero.tags[old] = nil
    peril.tell("%s replaces %s with %s", hero, old, new)
  end,
})
