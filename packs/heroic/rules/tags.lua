-- The tags of powers, assets, resources and complications.
--
-- A sheet's `tags` holds those of its powers, of its complications, and of any asset or resource that it is written
-- with. Assets and resources that are gained in play keep theirs apart, so their names may be like any other.

local powers = require "rules/powers"

local tags = {}

local KEPT_IN = { assets = "asset_tags", resources = "resource_tags" }

-- Whether an entry in `tags` under a name would be a power's or a complication's.
local function is_taken(who, name)
  return powers.find(who, name) ~= nil or who.complications[name] ~= nil
end

---The tags of one of a character's traits.
---@param who peril.Entity
---@param field "powers"|"assets"|"resources"
---@param name string
---@return string[]?
function tags.of(who, field, name)
  local written = who.tags[name]
  if field == "powers" then
    return written
  end
  return who[KEPT_IN[field]][name] or written and not is_taken(who, name) and written or nil
end

---Gives a trait its tags or, with none, takes them away.
---@param who peril.Entity a character or, for a complication, a hazard
---@param field "assets"|"resources"|"complications"
---@param name string
---@param list? string[]
function tags.set(who, field, name, list)
  list = list and #list > 0 and list or nil
  if field ~= "complications" then
    who[KEPT_IN[field]][name] = list
    if who.tags[name] and not is_taken(who, name) then
      who.tags[name] = nil
    end
  elseif peril.is(who, "hazard") or not powers.find(who, name) then -- a power keeps its own
    who.tags[name] = list
  end
end

---What a trait brings to a pool: its tags, and its own name.
---@param who peril.Entity
---@param field "powers"|"assets"|"resources"
---@param name string
---@return string[]
function tags.carried(who, field, name)
  return { name, unpack(tags.of(who, field, name) or {}) }
end

return tags
