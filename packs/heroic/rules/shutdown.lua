-- Powers, sets and SFX that are shut down, powers that are stepped for a while, and how each change ends.
--
-- A character's shut_down lists the powers that cannot be used, and anyone may write it. Their power_changes says
-- why. A power that is listed with no reason returns for an opportunity or in a transition scene.

local powers = require "rules/powers"

local shutdown = {}

---@alias heroic.Ending "opportunity"|"action"|"transition"|"condition"|"scene"

---@class heroic.Change
---@field sort "power"|"set"|"sfx"|"die" what is shut down, or "die" for a power that is stepped or doubled
---@field name string
---@field ends heroic.Ending[]
---@field steps? integer
---@field doubled? boolean
---@field until_return? string it also ends when this power returns
---@field complication? string it ends with this complication, and the complication with it

shutdown.USUAL_ENDS = { "opportunity", "transition" }

local ENDINGS = {
  opportunity = "for an opportunity",
  action = "with an action against doom",
  transition = "in a transition scene",
  condition = "when its cause is gone",
  scene = "when the scene ends",
}

---Says how a change ends: "for an opportunity or in a transition scene".
---@param ends heroic.Ending[]
---@return string
function shutdown.describe(ends)
  local parts = {}
  for i, ending in ipairs(ends) do
    parts[i] = ENDINGS[ending]
  end
  return peril.join(parts, "or")
end

local function powers_of(who, change)
  if change.sort == "set" then
    return powers.names(who, change.name)
  end
  return { change.sort == "power" and change.name or nil }
end

local function still_holds(who, change)
  for _, power in ipairs(powers_of(who, change)) do
    if not peril.contains(who.shut_down, power) then
      return false
    end
  end
  return true
end

local function all_powers(who, changes)
  local names = {}
  for _, change in ipairs(changes) do
    for _, power in ipairs(powers_of(who, change)) do
      if not peril.contains(names, power) then
        table.insert(names, power)
      end
    end
  end
  return names
end

---A copy of every change that is in force.
---@param who peril.Entity
---@return heroic.Change[]
function shutdown.list(who)
  local changes = {}
  for _, change in ipairs(peril.copy(who.power_changes)) do
    if still_holds(who, change) then
      table.insert(changes, change)
    end
  end
  local explained = all_powers(who, changes)
  for _, power in ipairs(who.shut_down) do
    if not peril.contains(explained, power) then
      table.insert(changes, { sort = "power", name = power, ends = shutdown.USUAL_ENDS })
    end
  end
  return changes
end

local function store(who, changes)
  who.power_changes, who.shut_down = changes, all_powers(who, changes)
end

---Puts a change in force.
---@param who peril.Entity
---@param change heroic.Change
function shutdown.add(who, change)
  local changes = shutdown.list(who)
  table.insert(changes, change)
  store(who, changes)
end

---Whether a set or an SFX is shut down.
---@param who peril.Entity
---@param sort "set"|"sfx"
---@param name string
---@return boolean
function shutdown.has(who, sort, name)
  for _, change in ipairs(who.power_changes) do
    if change.sort == sort and peril.same(change.name, name) and still_holds(who, change) then
      return true
    end
  end
  return false
end

local function without(who, changes, is_over)
  local kept = {}
  for _, change in ipairs(changes) do
    if not is_over(change) then
      table.insert(kept, change)
    elseif change.sort == "die" or change.sort == "sfx" then
      peril.tell("%s's %s is as it was", who, change.name)
    elseif change.complication then
      who.complications[change.complication] = nil
    end
  end
  return kept
end

---Ends each change that passes a test, and any that lasted only until a power returned.
---@param who peril.Entity
---@param is_over fun(change: heroic.Change): boolean?
function shutdown.lift(who, is_over)
  if #who.power_changes == 0 and #who.shut_down == 0 then
    return
  end
  local changes = without(who, shutdown.list(who), is_over)
  local down = all_powers(who, changes)
  store(who, without(who, changes, function(change)
    return change.until_return and not peril.contains(down, change.until_return)
  end))
end

---Ends what the passing of time ends. A new act ends all but what waits for a condition.
---@param who peril.Entity
---@param moment "scene"|"transition"|"act"
function shutdown.finish(who, moment)
  shutdown.lift(who, function(change)
    if moment == "act" then
      return #change.ends ~= 1 or change.ends[1] ~= "condition"
    end
    return peril.contains(change.ends, moment)
  end)
end

---The names of what an opportunity, or an action, could restore.
---@param who peril.Entity
---@param ending heroic.Ending
---@return string[]
function shutdown.restorable(who, ending)
  local names = {}
  for _, change in ipairs(shutdown.list(who)) do
    if peril.contains(change.ends, ending) and not peril.contains(names, change.name) then
      table.insert(names, change.name)
    end
  end
  return names
end

---Restores a power, a set or an SFX.
---@param who peril.Entity
---@param name string
---@param ending? heroic.Ending end only the changes that end this way
function shutdown.restore(who, name, ending)
  shutdown.lift(who, function(change)
    return peril.same(change.name, name) and (not ending or peril.contains(change.ends, ending))
  end)
end

local emit_refresh = peril.hookable("refresh")

---Brings someone's shutdowns up to date with their stress, trauma and complications.
---@param who peril.Entity a character
function shutdown.refresh(who)
  if #who.power_changes > 0 then
    shutdown.lift(who, function(change)
      return change.complication and not who.complications[change.complication]
    end)
  end
  emit_refresh(who)
end

return shutdown
