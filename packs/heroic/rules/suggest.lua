-- The pool that a sheet suggests, which costs nothing.

local hazard = require "hazards:hazard"
local mobs = require "rules/mobs"
local sheet = require "rules/sheet"
local tags = require "rules/tags"

local suggest = {}

---The field that holds each sort of trait whose tags count in a pool.
suggest.TAGGED = { power = "powers", asset = "assets", resource = "resources" }

local TAGGED = suggest.TAGGED
local LISTABLE = { distinction = true, power = true, specialty = true }

---Whether a trait gets past an Immunity, by its name or by a tag.
---@param who peril.Entity
---@param trait heroic.Trait
---@param ways? string[] the tags that the Immunity yields to
---@return boolean
function suggest.pierces(who, trait, ways)
  local field = ways and TAGGED[trait.sort]
  if not field then
    return false
  end
  local own = tags.of(who, field, trait.name)
  return peril.contains(ways, trait.name) or own ~= nil and peril.contains(ways, unpack(own))
end

---The affiliation that fits. A mob rolls its several dice; anyone else goes by how many of their side are in play.
---@param who peril.Entity
---@return string?
function suggest.affiliation(who)
  local named = mobs.affiliation(who) or who.together
  if named then
    return named
  end
  local names, company = peril.rules.affiliations, peril.count(peril.is(who, "hero") and "hero" or "villain")
  return names[math.max(math.min(company, #names), 1)]
end

-- A stunt or a push takes the place that a resource would have.
local function place_is_taken(side)
  local who = side.actor
  return side.wants_stunt or who.stored_stunt or peril.is(who, "hero") and who.seized
end

---The words of a side's suggested pool. From each group it takes a trait that gets past the target's Immunity, or
---else one that the sheet lists, or else the largest. A sheet on paper suggests only the dice that it lists.
---@param side heroic.Side
---@param strongest? boolean take the largest traits, whatever the sheet lists, and the target's trauma too
---@param untagged? boolean leave out all that would get past the target's Immunity
---@return string[]?
function suggest.pool(side, strongest, untagged)
  local who, target = side.actor, side.targets[1]
  local listed = side.reacting and who.reacts_with or who.acts_with
  if sheet.on_paper(who) then
    return #listed > 0 and peril.copy(listed) or nil
  end
  local ways = not side.reacting and target and hazard.yields_to(target)
  local affiliation, any_down = suggest.affiliation(who), #who.shut_down > 0
  local by_list = not strongest and #listed > 0
  local words, groups, merits = {}, {}, {}
  for _, trait in ipairs(sheet.traits(side)) do
    local sort, merit = trait.sort, trait.sides
    if sort == "affiliation" then
      merit = trait.name == affiliation and 100 or merit
    elseif sort == "own-stress" or sort == "trauma" and not strongest or sort == "resource" and place_is_taken(side)
      or sort == "power" and any_down and peril.contains(who.shut_down, trait.name) then
      merit = nil
    elseif ways and suggest.pierces(who, trait, ways) then
      merit = not untagged and 100 + merit or nil
    elseif by_list and LISTABLE[sort] and not peril.contains(listed, trait.name) then
      merit = nil
    end
    if merit then
      local place = 1
      while groups[place] and groups[place] ~= trait.group do
        place = place + 1
      end
      if merit > (merits[place] or 0) then
        words[place], groups[place], merits[place] = trait.word, trait.group, merit
      end
    end
  end
  return words
end

return suggest
