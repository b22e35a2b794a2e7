-- The pool that a sheet suggests, which costs nothing.

local hazard = require "hazards:hazard"
local mobs = require "rules/mobs"
local sheet = require "rules/sheet"
local traits = require "rules/traits"

local is, rules = peril.is, peril.rules

local suggest = {}

local LISTABLE = { distinction = true, power = true, specialty = true }

---The affiliation that fits. A mob rolls its several dice; anyone else goes by how many of their side are in play.
---@param who peril.Entity
---@return string?
function suggest.affiliation(who)
  local named = mobs.affiliation(who) or who.together
  if named then
    return named
  end
  local names, company = rules.affiliations, peril.count(is(who, "hero") and "hero" or "villain")
  return names[company] or names[company == 0 and 1 or #names]
end

-- How much a trait is wanted, or nil if it is not; and whether it gets past the target's Immunity.
local function merit(trait, style, affiliation, listed, ways, place_taken)
  local sort, sides = trait.sort, trait.die[1].sides
  if sort == "affiliation" then
    return trait.name == affiliation and 100 or sides
  elseif trait.shut_down or sort == "own-stress" or sort == "resource" and place_taken then
    return nil
  elseif sort == "trauma" and style == "listed" then
    return nil
  elseif ways and trait.carries and peril.contains(ways, unpack(trait.carries)) then
    return style ~= "untagged" and 100 + sides or nil, true
  elseif style == "listed" and LISTABLE[sort] and #listed > 0 and not peril.contains(listed, trait.name) then
    return nil
  end
  return sides
end

---A pool for a side. It is shared between rolls, so never change it.
---@class heroic.Suggestion
---@field words string[]
---@field pierces? boolean one of its traits gets past the target's Immunity
---@field resource? boolean it has a resource

local function chooser(list)
  return peril.memo(function(style, ...)
    local suggestion, places, merits = { words = {} }, {}, {}
    for _, trait in ipairs(list) do
      local group, worth, pierces = trait.group, merit(trait, style, ...)
      if worth and worth > (merits[group] or 0) then
        places[group] = places[group] or #suggestion.words + 1
        suggestion.words[places[group]], merits[group] = trait.word, worth
        suggestion.pierces = suggestion.pierces or pierces
        suggestion.resource = suggestion.resource or trait.sort == "resource"
      end
    end
    return suggestion
  end)
end

---The best free pool for a side that has a sheet. From each group it takes a trait that gets past an Immunity, or
---else the largest.
---@param side heroic.Side
---@param style "listed"|"strongest"|"untagged" keep to the traits that the sheet lists, if it lists any; take any,
---and the target's trauma too; or take any but those that get past the Immunity
---@param ways? string[] the tags that the Immunity yields to
---@return heroic.Suggestion
function suggest.best(side, style, ways)
  local who, own = side.actor, traits.of(side)
  -- A stunt or a push takes the place that a resource would have.
  local place_taken = side.wants_stunt or who.stored_stunt or is(who, "hero") and who.seized
  own.choose = own.choose or chooser(own.list)
  return own.choose(style, suggest.affiliation(who), side.reacting and who.reacts_with or who.acts_with, ways,
    place_taken and true or false)
end

---The words of a side's suggested pool. A sheet on paper suggests only the dice that it lists.
---@param side heroic.Side
---@return string[]?
function suggest.pool(side)
  local who, target = side.actor, side.targets[1]
  if sheet.on_paper(who) then
    local listed = side.reacting and who.reacts_with or who.acts_with
    return #listed > 0 and peril.copy(listed) or nil
  end
  return suggest.best(side, "listed", not side.reacting and target and hazard.yields_to(target) or nil).words
end

return suggest
