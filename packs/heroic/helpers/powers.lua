-- A sheet's powers: finding them, shutting them down, stepping them for a while, and restoring them.

local powers = require "rules/powers"
local sheet = require "rules/sheet"
local shutdown = require "rules/shutdown"

local sfx = {}

---The set that a trait belongs to: its `set`, or the sheet's only one. On paper, the trait's name stands for it.
---@param self peril.Trait with the parameter `set`
---@return string
function sfx.set_of(self)
  return self.set and powers.find_set(self.owner, self.set) or next(self.owner.power_sets) or self.name
end

---A power's printed die, or nil if its owner has no such power.
---@param self peril.Trait
---@param power string
---@return peril.Dice?
function sfx.printed(self, power)
  local _, _, die = powers.find(self.owner, power)
  return die
end

---A power's die as it is now, or nil if it is shut down or stepped away.
---@param self peril.Trait
---@param power string
---@return peril.Dice?
function sfx.die(self, power)
  local owner = self.owner
  local _, name, printed = powers.find(owner, power)
  local dice = name and not peril.contains(owner.shut_down, name) and powers.dice(owner.power_changes, name, printed)
  return dice and dice:highest() or nil
end

---The powers of a trait's set that can be used now, largest first. With no set, those of the whole sheet.
---@param self peril.Trait with the parameter `set`
---@param only? string one power, to leave out the rest
---@return string[]
function sfx.powers(self, only)
  local names, dice = {}, {}
  for _, name in ipairs(powers.names(self.owner, self.set)) do
    dice[name] = (not only or peril.same(only, name)) and sfx.die(self, name)
    if dice[name] then
      table.insert(names, name)
    end
  end
  table.sort(names, function(a, b)
    return dice[a] > dice[b]
  end)
  return names
end

---What a name is on its owner's sheet, and how the sheet spells it. It is nil if the name is none of these.
---@param self peril.Trait
---@param name string
---@return "power"|"set"|"sfx"|nil sort
---@return string? name
function sfx.find(self, name)
  local _, power = powers.find(self.owner, name)
  local set = powers.find_set(self.owner, name)
  if set or power then
    return set and "set" or "power", set or power
  end
  for _, slot in ipairs(sheet.slots(self.owner)) do
    if peril.same(slot.name, name) or peril.same(slot.key, name) then
      return "sfx", slot.name
    end
  end
end

---Whether a power, a set or an SFX is shut down.
---@param self peril.Trait
---@param name string
---@return boolean
function sfx.is_shut_down(self, name)
  local owner, _, spelt = self.owner, sfx.find(self, name)
  return peril.contains(owner.shut_down, name) or shutdown.has(owner, "set", name)
    or shutdown.has(owner, "sfx", spelt or name)
end

---Shuts down a power, a set or an SFX. Its powers join the owner's `shut_down`.
---@param self peril.Trait
---@param sort "power"|"set"|"sfx"
---@param name string as the sheet spells it
---@param ends? heroic.Ending[] by default, an opportunity or a transition scene
---@param complication? string a complication that ends with the shutdown, and the shutdown with it
function sfx.shut_down(self, sort, name, ends, complication)
  ends = ends and peril.copy(ends) or shutdown.USUAL_ENDS
  shutdown.add(self.owner, { sort = sort, name = name, ends = ends, complication = complication })
  peril.tell("%s returns %s", name, shutdown.describe(ends))
end

---Steps or doubles a power for a while.
---@param self peril.Trait
---@param power string as the sheet spells it
---@param change { steps: integer?, doubled: boolean?, ends: heroic.Ending[], until_return: string? }
function sfx.change_power(self, power, change)
  local owner = self.owner
  change.sort, change.name, change.ends = "die", power, peril.copy(change.ends)
  shutdown.add(owner, change)
  local dice = powers.dice(owner.power_changes, power, sfx.printed(self, power))
  peril.tell("%s's %s is now %s", owner, power, dice or "gone")
end

---Whether a power, a set or an SFX is shut down or stepped back.
---@param self peril.Trait
---@param name string
---@return boolean
function sfx.can_restore(self, name)
  for _, change in ipairs(shutdown.list(self.owner)) do
    if peril.same(change.name, name) and (change.sort ~= "die" or (change.steps or 0) < 0) then
      return true
    end
  end
  return false
end

---Restores a power, a set or an SFX.
---@param self peril.Trait
---@param name string
---@param ending? heroic.Ending end only a shutdown that ends this way
function sfx.restore(self, name, ending)
  shutdown.restore(self.owner, name, ending)
end

---Says how a shutdown ends, for a trait's text.
---@param ends heroic.Ending[]
---@return string
function sfx.describe_ends(ends)
  return shutdown.describe(ends)
end

return sfx
