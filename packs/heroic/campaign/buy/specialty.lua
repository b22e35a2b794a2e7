local buying = require "campaign/buying"
local sheet = require "rules/sheet"

-- The rank with the smallest die that is larger than this rank's.
local function next_rank(rank)
  local dice, found = peril.rules.specialty_dice, nil
  for other, die in pairs(dice) do
    if die > dice[rank] and (not found or die < dice[found]) then
      found = other
    end
  end
  return found
end

peril.command "buy specialty" (buying.command {
  help = "Spends XP on a specialty's next rank, or on a new specialty.",
  example = "buy specialty nell rescue",
  questions = {
    {
      id = "specialty",
      prompt = "Which specialty improves, or what is the new one called?",
      who = "hero",
      rest = true,
      open = true,
      options = function(about)
        return sheet.names(about.hero.specialties)
      end,
      label = function(name, about)
        return about.hero.specialties[name]
      end,
    },
  },
  buy = function(hero)
    local typed = peril.ask "specialty"
    local name = peril.match(typed, sheet.names(hero.specialties)) or typed
    local old = hero.specialties[name]
    local rank = peril.rules.new_specialty_rank
    if old then
      rank = next_rank(old) or peril.refuse("%s is already %s in %s, which is the highest rank", hero, old, name)
    end
    buying.pay(hero, old and "rank" or "specialty", ("%s %s"):format(name, peril.title(rank)))
    hero.specialties[name] = rank
  end,
})
