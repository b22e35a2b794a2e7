-- A character's sheet: the traits that a pool can take.

local ladder = require "rules/ladder"
local powers = require "rules/powers"

local sheet = {}

---Something that a pool can name. It is shared, so never change one.
---@class heroic.Trait
---@field word string how a pool names it, which is its name unless another trait has that
---@field name string
---@field die peril.Dice several, for a mob's affiliation or a doubled power
---@field sides integer of its largest die
---@field sort string affiliation, distinction, power, specialty, asset, resource, stress, complication or own-stress
---@field group string a pool takes one trait from each group for free; for a power, that is its set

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

-- Making tables is most of what a simulated roll costs, so what has not changed is described only once.
---@type fun(word: string, name: string, die: peril.Dice, sort: string, group: string): heroic.Trait
local describe = peril.memo(function(word, name, die, sort, group)
  return { word = word, name = name, die = die, sides = die[1].sides, sort = sort, group = group }
end)

---A push or a stunt, as a trait.
---@param sort "push"|"stunt"
---@return heroic.Trait
function sheet.boost(sort)
  return describe(sort, sort, sort == "push" and peril.rules.push_die or peril.rules.stunt_die, sort, sort)
end

-- What is gained in play may be named like something on the sheet. It is then written as in asset-Rope.
local function add_gained(traits, name, die, sort, prefix)
  local word = name
  for _, other in ipairs(traits) do
    if peril.same(other.word, name) then
      word = (prefix or sort) .. "-" .. name
    end
  end
  traits[#traits + 1] = describe(word, name, die, sort, sort)
end

-- The last two arguments are the settings that sheet.specialty_die reads.
local read_printed = peril.memo(function(owner, affiliations, distinctions, sets, specialties, changes, die, ranks, _)
  local traits = {}
  local function add(name, dice, sort, group)
    if dice and #dice > 0 then
      table.insert(traits, describe(name, name, dice, sort, group or sort))
    end
  end
  for name, dice in pairs(affiliations) do
    add(name, dice, "affiliation")
  end
  for _, name in ipairs(distinctions) do
    add(name, die, "distinction")
  end
  for set, members in pairs(sets) do
    for name, printed in pairs(members) do
      add(name, powers.dice(changes, name, printed), "power", set)
    end
  end
  for name, rank in pairs(specialties) do
    add(name, sheet.specialty_die(rank) or peril.refuse("%s's specialty %s has the unknown rank %s; set it to %s",
      owner, name, rank, peril.join(sheet.names(ranks), "or")), "specialty")
  end
  return traits
end)

local function add_opponents(traits, opponent)
  if peril.is(opponent, "character") then
    for track, die in pairs(opponent.stress) do
      add_gained(traits, track, die, "stress")
    end
    for track, die in pairs(opponent.trauma) do
      traits[#traits + 1] = describe(track .. "-trauma", track .. " trauma", die, "trauma", "stress")
    end
  end
  for name, die in pairs(opponent.complications) do
    add_gained(traits, name, die, "complication")
  end
end

---The affiliations, distinctions, powers and specialties that someone has. The list is shared, so never change it.
---@param who peril.Entity
---@return heroic.Trait[]
function sheet.printed(who)
  local rules = peril.rules
  return read_printed(who.name, who.affiliations, who.distinctions, who.power_sets, who.specialties,
    who.power_changes, rules.distinction_die, rules.specialty_dice, rules.ladder)
end

---All that a side's pool can name, against its first target. The side keeps the list.
---@param side heroic.Side
---@return heroic.Trait[]
function sheet.traits(side)
  if side.traits then
    return side.traits
  end
  local who, opponent = side.actor, side.targets[1]
  local traits = { unpack(sheet.printed(who)) }
  for _, name in ipairs(peril.scene.distinctions) do
    add_gained(traits, name, peril.rules.distinction_die, "distinction", "scene")
  end
  for name, die in pairs(who.assets) do
    add_gained(traits, name, die, "asset")
  end
  for name, die in pairs(who.resources) do
    add_gained(traits, name, die, "resource")
  end
  if opponent then
    add_opponents(traits, opponent)
  end
  for track, die in pairs(who.stress) do
    traits[#traits + 1] = describe("own-" .. track, track, die, "own-stress", "own-stress")
  end
  side.traits = traits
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
