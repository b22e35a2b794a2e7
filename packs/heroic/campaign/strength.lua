-- How strong a hero is, and by how many levels a party outdoes the one that a scene was written for.

local sheet = require "rules/sheet"

local strength = {}

---Half the sides of a hero's largest power and largest specialty, and 1 for each further power set and each SFX.
---@param hero peril.Entity
---@return integer
function strength.of(hero)
  if hero.strength then
    return hero.strength
  end
  local power, specialty, sets = 0, 0, 0
  for _, members in pairs(hero.power_sets) do
    sets = sets + 1
    for _, die in pairs(members) do
      power = math.max(power, die.sides)
    end
  end
  for _, rank in pairs(hero.specialties) do
    specialty = math.max(specialty, sheet.specialty_die(rank).sides)
  end
  return math.floor((power + specialty) / 2) + math.max(sets - 1, 0) + #sheet.names(hero.sfx)
end

---The party's level. Guests and unlocked allies do not count, and a hero of less than ordinary strength is ordinary.
---@param heroes? integer how many heroes the scene expects; without it, only their strength counts
---@param base integer the level that the scene expects, which is taken off
---@return integer
function strength.party_level(heroes, base)
  local rules, count, excess = peril.rules, 0, 0
  for _, hero in ipairs(peril.all "hero") do
    if not hero.ally_of and not peril.contains(peril.scene.guests, hero) then
      count = count + 1
      excess = excess + math.max(strength.of(hero) - rules.ordinary_strength, 0)
    end
  end
  local extra_heroes = count - (heroes or count)
  local level = math.floor(excess / rules.strength_per_level) + extra_heroes * rules.levels_per_hero - base
  return math.max(math.min(level, rules.most_levels), -rules.most_levels)
end

return strength
