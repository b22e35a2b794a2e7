-- A character's sheet: the traits that a pool can take, and the pool that it suggests.

local hazard = require "hazards:hazard"

local sheet = {}

---Something that a pool can name.
---@class heroic.Trait
---@field name string
---@field die peril.Dice
---@field sort string affiliation, distinction, power, specialty, asset, resource, stress, complication or own-stress
---@field group string a pool takes one trait from each group for free
---@field track? string of one's own stress

local AFFILIATIONS = { "solo", "buddy", "team" }

---Whether someone's sheet is on paper, so that Peril knows none of their traits.
---@param who peril.Entity
---@return boolean
function sheet.on_paper(who)
  return #who.distinctions == 0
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

---The powers of someone's every set, shut down or not.
---@param who peril.Entity
---@return string[]
function sheet.powers(who)
  local names = {}
  for _, powers in pairs(who.power_sets) do
    for name in pairs(powers) do
      table.insert(names, name)
    end
  end
  return names
end

---All that a side's pool can name, against its first target. The side keeps the list.
---@param side heroic.Side
---@return heroic.Trait[]
function sheet.traits(side)
  if side.traits then
    return side.traits
  end
  local traits, rules, who, opponent = {}, peril.rules, side.actor, side.targets[1]
  local function add(dice, sort, group)
    for name, die in pairs(dice) do
      traits[#traits + 1] = { name = name, die = die, sort = sort, group = group or sort }
    end
  end
  add(who.affiliations, "affiliation")
  for _, name in ipairs(who.distinctions) do
    traits[#traits + 1] = { name = name, die = rules.distinction_die, sort = "distinction", group = "distinction" }
  end
  for set, powers in pairs(who.power_sets) do
    add(powers, "power", set .. " power")
  end
  for name, rank in pairs(who.specialties) do
    traits[#traits + 1] = { name = name, die = rules.specialty_dice[rank], sort = "specialty", group = "specialty" }
  end
  add(who.assets, "asset")
  add(who.resources, "resource")
  if opponent then
    add(opponent.kind == "hazard" and {} or opponent.stress, "stress")
    add(opponent.complications, "complication")
  end
  for track, die in pairs(who.stress) do
    table.insert(traits, { name = "own-" .. track, die = die, sort = "own-stress", group = "stress", track = track })
  end
  side.traits = traits
  return traits
end

---Whether one of someone's traits has a tag that gets past an opponent's Immunity.
---@param who peril.Entity
---@param name string
---@param opponent? peril.Entity
---@return boolean
function sheet.pierces(who, name, opponent)
  local tags = opponent and who.tags[name]
  return tags ~= nil and hazard.yields(opponent, tags)
end

local OWN = { distinction = true, power = true, specialty = true }

-- From each group the suggestion takes a trait that gets past Immunity, or else one that the sheet lists, or else
-- the largest. A sheet that lists any of its own traits is taken at its word.
local function merit(side, trait, listed, untagged)
  local who, sort = side.actor, trait.sort
  if sort == "affiliation" then
    return trait.name == AFFILIATIONS[math.min(peril.count(who.kind), #AFFILIATIONS)] and 1 or nil
  elseif sort == "own-stress" or sort == "power" and peril.contains(who.shut_down, trait.name) then
    return nil
  elseif sort == "resource" and peril.given "stunt" then -- they would share a place
    return nil
  elseif not side.reacting and sheet.pierces(who, trait.name, side.targets[1]) then
    return not untagged and 200 + trait.die.sides or nil
  elseif not OWN[sort] or #listed == 0 or peril.contains(listed, trait.name) then
    return trait.die.sides
  end
end

---The words of the pool that a sheet suggests, all of them free. A paper sheet suggests only the dice that it lists.
---@param side heroic.Side
---@param largest? boolean take the largest traits, whatever the sheet lists
---@param untagged? boolean leave out all that would get past the first target's Immunity
---@return string[]?
function sheet.suggest(side, largest, untagged)
  local listed = peril.copy(side.reacting and side.actor.reacts_with or side.actor.acts_with)
  if sheet.on_paper(side.actor) then
    return #listed > 0 and listed or nil
  end
  local words, places, merits = {}, {}, {}
  for _, trait in ipairs(sheet.traits(side)) do
    local group, worth = trait.group, merit(side, trait, largest and {} or listed, untagged)
    if worth and worth > (merits[group] or 0) then
      places[group] = places[group] or #words + 1
      words[places[group]], merits[group] = trait.name, worth
    end
  end
  return words
end

local function check(who)
  local affiliations, names = peril.dice(), {}
  for _, die in pairs(who.affiliations) do
    affiliations = affiliations + die
  end
  if #affiliations == 0 and sheet.on_paper(who) and #sheet.powers(who) == 0 then
    return
  elseif affiliations ~= peril.dice "d10 d8 d6" then
    peril.refuse("%s's affiliations are %s; give solo, buddy and team a d10, a d8 and a d6", who, affiliations)
  elseif #who.distinctions ~= 3 then
    peril.refuse("a sheet has three distinctions, and %s has %d", who, #who.distinctions)
  end
  for i, trait in ipairs(sheet.traits { actor = who, targets = {} }) do
    if peril.contains(names, trait.name) then
      peril.refuse("%s has two traits called %s; rename one", who, trait.name)
    end
    names[i] = trait.name
  end
  local function require_trait(field, name)
    if not peril.contains(names, name) then
      peril.refuse("%s's %s names %s, which is not on the sheet (%s)", who, field, name, peril.join(names))
    end
  end
  for _, field in ipairs { "acts_with", "reacts_with" } do
    for _, name in ipairs(who[field]) do
      require_trait(field, name)
    end
  end
  for name in pairs(who.tags) do
    require_trait("tags", name)
  end
end

peril.rule "sheets" {
  before = {
    add = function(_, e)
      local who = e.target
      if who.kind == "hero" or who.kind == "villain" then
        check(who)
      end
    end,
  },
}

return sheet
