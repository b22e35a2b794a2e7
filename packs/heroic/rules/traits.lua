-- What a side's pool can name: the roller's own traits, the scene's distinctions and their opponent's troubles.

local sheet = require "rules/sheet"
local tags = require "rules/tags"

local is, rules, scene = peril.is, peril.rules, peril.scene

local traits = {}

---All that one pool can name. It is shared between rolls, so never change it.
---@class heroic.Traits
---@field list heroic.Trait[]
---@field by_word table<string, heroic.Trait> with each distinction's hindrance too, as NAME:d4

local TAGGED = { power = "powers", asset = "assets", resource = "resources" }

local function gained(list, name, die, sort, prefix)
  local trait = sheet.trait(name, die, sort)
  -- What is gained in play may be named like something on the sheet. It is then written as in asset-Rope.
  for _, other in ipairs(list) do
    if peril.same(other.word, name) then
      trait.word = (prefix or sort) .. "-" .. name
    end
  end
  table.insert(list, trait)
end

local function add_all(list, dice, sort)
  for name, die in pairs(dice or {}) do
    gained(list, name, die, sort)
  end
end

local function list_of(who, stress, trauma, complications)
  local list = sheet.printed(who)
  for _, name in ipairs(scene.distinctions) do
    gained(list, name, rules.distinction_die, "distinction", "scene")
  end
  add_all(list, who.assets, "asset")
  add_all(list, who.resources, "resource")
  add_all(list, stress, "stress")
  for track, die in pairs(trauma or {}) do
    table.insert(list, sheet.trait(track .. "-trauma", die, "trauma", "stress"))
  end
  add_all(list, complications, "complication")
  for track, die in pairs(who.stress) do
    local own = sheet.trait("own-" .. track, die, "own-stress")
    own.track = track
    table.insert(list, own)
  end
  return list
end

-- Its further arguments are all else that it reads, so that a change to any has it worked out again.
local work_out = peril.memo(function(_, who, stress, trauma, complications)
  local list, by_word, hindrance = list_of(who, stress, trauma, complications), {}, rules.hindrance_die
  for _, trait in ipairs(list) do
    local sort = trait.sort
    by_word[trait.word] = trait
    trait.carries = TAGGED[sort] and tags.carried(who, TAGGED[sort], trait.name)
    trait.shut_down = sort == "power" and peril.contains(who.shut_down, trait.name)
    if sort == "distinction" then
      local hindering = sheet.trait(trait.name, hindrance, sort)
      hindering.word, hindering.hinders = trait.word, true
      by_word[trait.word .. ":" .. hindrance] = hindering
    end
  end
  return { list = list, by_word = by_word }
end)

---All that a side's pool can name, against its first target. The side keeps the answer.
---@param side heroic.Side
---@return heroic.Traits
function traits.of(side)
  local found = side.traits
  if not found then
    local who, opponent = side.actor, side.targets[1]
    local is_character = opponent and is(opponent, "character") or nil
    found = work_out(who.name, who, is_character and opponent.stress, is_character and opponent.trauma,
      opponent and opponent.complications, who.stress, who.complications, who.assets, who.resources, who.shut_down,
      who.power_changes, who.affiliations, who.distinctions, who.power_sets, who.specialties, who.tags,
      who.asset_tags, who.resource_tags, scene.distinctions,
      rules.distinction_die, rules.hindrance_die, rules.specialty_dice, rules.ladder)
    side.traits = found
  end
  return found
end

return traits
