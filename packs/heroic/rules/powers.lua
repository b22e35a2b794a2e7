-- Finding powers and power sets on a sheet, and the dice that they have now.

local powers = {}

---The set that holds a power, the power's name as the sheet spells it, and its printed die.
---@param who peril.Entity
---@param name string
---@return string? set
---@return string? power
---@return peril.Dice? printed
function powers.find(who, name)
  for set, members in pairs(who.power_sets) do
    for power, die in pairs(members) do
      if peril.same(power, name) then
        return set, power, die
      end
    end
  end
end

---A set's name as the sheet spells it, or nil if there is no such set.
---@param who peril.Entity
---@param name string
---@return string?
function powers.find_set(who, name)
  for set in pairs(who.power_sets) do
    if peril.same(set, name) then
      return set
    end
  end
end

---The powers of one set or of them all, shut down or not.
---@param who peril.Entity
---@param only? string
---@return string[]
function powers.names(who, only)
  local names = {}
  for set, members in pairs(who.power_sets) do
    if not only or peril.same(set, only) then
      for name in pairs(members) do
        table.insert(names, name)
      end
    end
  end
  return names
end

---What a power rolls now: its printed die, stepped or doubled by any change that lasts. Below d4 it is nil.
---@param changes heroic.Change[] its owner's power_changes
---@param name string
---@param printed peril.Dice
---@return peril.Dice?
function powers.dice(changes, name, printed)
  local steps, count = 0, 1
  for _, change in ipairs(changes) do
    if change.sort == "die" and change.name == name then
      steps = steps + (change.steps or 0)
      count = count + (change.doubled and 1 or 0)
    end
  end
  local die = printed:step(steps)
  return die and peril.dice(count, die.sides)
end

return powers
