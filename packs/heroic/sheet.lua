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

---All that someone's pool can name against an opponent.
---@param who peril.Entity
---@param opponent? peril.Entity
---@return heroic.Trait[]
function sheet.traits(who, opponent)
  local traits, rules = {}, peril.rules
  local function add(dice, sort, group)
    for name, die in pairs(dice) do
      traits[#traits + 1] = { name = name, die = die, sort = sort, group = group or sort }
    end
  end
  add(who.affiliations, "affiliation")
  for _, name in ipairs(who.distinctions) do
    add({ [name] = rules.distinction_die }, "distinction")
  end
  for set, powers in pairs(who.power_sets) do
    add(powers, "power", set .. " power")
  end
  for name, rank in pairs(who.specialties) do
    add({ [name] = rules.specialty_dice[rank] }, "specialty")
  end
  add(who.assets, "asset")
  add(who.resources, "resource")
  if opponent then
    add(opponent.kind == "hazard" and {} or opponent.stress, "stress")
    add(opponent.complications, "complication")
  end
  for track, die in pairs(who.stress) do
    add({ ["own-" .. track] = die }, "own-stress")
    traits[#traits].track = track
  end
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

-- From each group the suggestion takes a trait that gets past Immunity, or else one that the sheet lists, or else
-- the largest. Of the sheet's own traits it takes unlisted ones only if none is listed.
local function merit(who, trait, listed, opponent)
  local sort = trait.sort
  if sort == "affiliation" then
    return trait.name == AFFILIATIONS[math.min(#peril.in_play(who.kind), #AFFILIATIONS)] and 1 or nil
  elseif sort == "own-stress" or sort == "power" and peril.contains(who.shut_down, trait.name) then
    return nil
  elseif sheet.pierces(who, trait.name, opponent) then
    return 200 + trait.die.sides
  elseif peril.contains(listed, trait.name) then
    return 100 + trait.die.sides
  elseif #listed == 0 or sort ~= "distinction" and sort ~= "power" and sort ~= "specialty" then
    return trait.die.sides
  end
end

---The words of the pool that a sheet suggests, all of them free. A paper sheet suggests only the dice that it lists.
---@param who peril.Entity
---@param opponent? peril.Entity
---@param reacting? boolean
---@return string[]?
function sheet.suggest(who, opponent, reacting)
  local listed = peril.copy(reacting and who.reacts_with or who.acts_with)
  if sheet.on_paper(who) then
    return #listed > 0 and listed or nil
  end
  local words, places, merits = {}, {}, {}
  for _, trait in ipairs(sheet.traits(who, opponent)) do
    local group, worth = trait.group, merit(who, trait, listed, not reacting and opponent or nil)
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
  for i, trait in ipairs(sheet.traits(who)) do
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
      if who.kind == "hero" then
        who.pp = who.pp or peril.rules.starting_pp
      end
      if who.kind == "hero" or who.kind == "villain" then
        check(who)
      end
    end,
  },
}

return sheet
