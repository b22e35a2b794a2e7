-- A character's sheet: what is printed on it.

local ladder = require "rules/ladder"
local powers = require "rules/powers"

local sheet = {}

---Something that a pool can name.
---@class heroic.Trait
---@field word string how a pool names it, which is its name unless another trait has that
---@field name string
---@field die peril.Dice several, for a mob's affiliation or a doubled power
---@field sort string affiliation, distinction, power, specialty, asset, resource, stress, complication or own-stress
---@field group string a pool takes one trait from each group for free; for a power, that is its set
---@field carries? string[] the tags that it brings to a pool
---@field shut_down? boolean
---@field hinders? boolean it is a distinction that is taken as a hindrance
---@field track? string of one's own stress

---Whether someone's sheet is on paper, so that Peril knows none of their traits.
---@param who peril.Entity
---@return boolean
function sheet.on_paper(who)
  return #who.distinctions == 0 and not next(who.affiliations) and not next(who.power_sets)
end

---The names in a table by name, such as someone's assets.
---@param named table<string, any>
---@return string[]
function sheet.names(named)
  local names = {}
  for name in pairs(named) do
    table.insert(names, name)
  end
  return names
end

---The die of a specialty, from its rank or from a plain die such as "d6". It is nil if the rank is unknown.
---@param rank string
---@return peril.Dice?
function sheet.specialty_die(rank)
  return peril.rules.specialty_dice[rank] or ladder.die(tonumber(rank:match "^[dD](%d+)$" or ""))
end

---A trait that a pool names by its name.
---@param name string
---@param die peril.Dice
---@param sort string
---@param group? string its sort by default
---@return heroic.Trait
function sheet.trait(name, die, sort, group)
  return { word = name, name = name, die = die, sort = sort, group = group or sort }
end

---A push or a stunt, as a trait.
---@param sort "push"|"stunt"
---@return heroic.Trait
function sheet.boost(sort)
  return sheet.trait(sort, sort == "push" and peril.rules.push_die or peril.rules.stunt_die, sort)
end

---The affiliations, distinctions, powers and specialties that someone has.
---@param who peril.Entity
---@return heroic.Trait[]
function sheet.printed(who)
  local traits = {}
  local function add(name, dice, sort, group)
    if dice and #dice > 0 then
      table.insert(traits, sheet.trait(name, dice, sort, group))
    end
  end
  for name, dice in pairs(who.affiliations) do
    add(name, dice, "affiliation")
  end
  for _, name in ipairs(who.distinctions) do
    add(name, peril.rules.distinction_die, "distinction")
  end
  for set, members in pairs(who.power_sets) do
    for name, printed in pairs(members) do
      add(name, powers.dice(who.power_changes, name, printed), "power", set)
    end
  end
  for name, rank in pairs(who.specialties) do
    add(name, sheet.specialty_die(rank) or peril.refuse("%s's specialty %s has the unknown rank %s; set it to %s",
      who, name, rank, peril.join(sheet.names(peril.rules.specialty_dice), "or")), "specialty")
  end
  return traits
end

---Someone's SFX and Limits, and any other traits that they carry, in the order of their keys.
---@param who peril.Entity
---@param id? string only those of one trait
---@return peril.Trait[]
function sheet.slots(who, id)
  local slots = peril.traits(who, id)
  table.sort(slots, function(a, b)
    return a.key < b.key
  end)
  return slots
end

---The SFX or Limit that a typed word means: its key, its name or its trait, or the start of a word in one.
---@param slots peril.Trait[]
---@param word string
---@return peril.Trait?
function sheet.find_slot(slots, word)
  for _, property in ipairs { "key", "name", "trait" } do
    local names = {}
    for i, slot in ipairs(slots) do
      names[i] = slot[property]
    end
    local name = #names > 0 and peril.match(word, names)
    for _, slot in ipairs(name and slots or {}) do
      if slot[property] == name then
        return slot
      end
    end
  end
end

return sheet
