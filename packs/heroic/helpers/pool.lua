-- Changing a roll: its dice, its effect and its total.

local helpers = require "helpers/powers"
local ladder = require "rules/ladder"
local notation = require "rules/notation"
local powers = require "rules/powers"
local rolling = require "rules/roll"
local tags = require "rules/tags"

local sfx = {}

local function largest_die(hand, tag)
  local largest
  for _, d in ipairs(hand) do
    if (not tag or d.tag == tag) and (not largest or d.die > largest.die) then
      largest = d
    end
  end
  return largest
end

---The die in a pool that is a power's. Among plain dice it is one of the power's size, or else the largest.
---@param self peril.Trait
---@param roll heroic.Side
---@param power string
---@return peril.HandDie?
function sfx.pool_die(self, roll, power)
  local size, plain = helpers.die(self, power), nil
  for _, d in ipairs(roll.hand) do
    if d.tag == "power" and d.source == power then
      return d
    elseif d.tag == "" and d.die == size then
      plain = plain or d
    end
  end
  return plain or largest_die(roll.hand, "")
end

---The powers of a trait's set that are in a pool, largest first. With plain dice, any may be; a sheet on paper has
---the one power "largest".
---@param self peril.Trait with the parameter `set`
---@param roll heroic.Side
---@param only? string one power, to leave out the rest
---@return string[]
function sfx.pooled(self, roll, only)
  local names = {}
  for _, name in ipairs(next(self.owner.power_sets) and helpers.powers(self, only) or { "largest" }) do
    if sfx.pool_die(self, roll, name) then
      table.insert(names, name)
    end
  end
  return names
end

local function require_die(self, roll, power)
  return sfx.pool_die(self, roll, power) or peril.refuse("%s needs %s in the pool", self.name, power)
end

---Adds dice to a pool.
---@param self peril.Trait
---@param roll heroic.Side
---@param dice peril.Dice|string
function sfx.add(self, roll, dice)
  roll.hand:add(dice, self.name, "sfx")
end

---Adds a power to a pool for free, with its tags.
---@param self peril.Trait
---@param roll heroic.Side
---@param power string
function sfx.add_power(self, roll, power)
  roll.hand:add(powers.dice(self.owner.power_changes, power, helpers.printed(self, power)), power, "power")
  for _, tag in ipairs(tags.carried(self.owner, "powers", power)) do
    table.insert(roll.tags, tag)
  end
end

---Has a pool pay for one fewer of the further powers from a power's set.
---@param self peril.Trait
---@param roll heroic.Side
---@param power string
function sfx.make_free(self, roll, power)
  local set = powers.find(self.owner, power)
  for i, second in ipairs(roll.seconds or {}) do
    if second.group == set then
      table.remove(roll.seconds, i)
      return
    end
  end
end

---Steps one die of a pool up or, with a negative number, back. Below d4 it is gone.
---@param roll heroic.Side
---@param d peril.HandDie
---@param steps integer
function sfx.step_die(roll, d, steps)
  local die, over = d.die:step(steps)
  if not die then
    roll.hand:remove(d.index)
    return
  elseif over > 0 then
    peril.detail("%s would go past %s, and stays", d.source ~= "" and d.source or "The die", die)
  end
  d.die = die
end

---Steps back the largest die of a pool.
---@param roll heroic.Side
function sfx.step_back_largest(roll)
  sfx.step_die(roll, largest_die(roll.hand), -1)
end

---Steps up or doubles a power in a pool, for this roll.
---@param self peril.Trait
---@param roll heroic.Side
---@param power string
---@param how "step"|"double"
function sfx.amplify(self, roll, power, how)
  local d = require_die(self, roll, power)
  if how == "double" then
    roll.hand:add(d.die, d.source, d.tag)
  else
    sfx.step_die(roll, d, 1)
  end
end

---Whether a die is below the top of the ladder.
---@param die peril.Dice
---@return boolean
function sfx.can_step_up(die)
  return die < ladder.top()
end

---The ways to amplify a power in a pool, as an offer's choices: "double" and "step" for the largest power, and
---"double-POWER" and "step-POWER" for any other. A d12 can only double. The function applies a choice, and
---returns the power and the die that it had.
---@param self peril.Trait with the parameter `set`
---@param roll heroic.Side
---@param only? string one power, to leave out the rest
---@return string[] choices
---@return fun(choice: string): string, peril.Dice
function sfx.amplifications(self, roll, only)
  local choices, power_of = {}, {}
  for i, power in ipairs(sfx.pooled(self, roll, only)) do
    for _, how in ipairs { "double", sfx.can_step_up(sfx.pool_die(self, roll, power).die) and "step" or nil } do
      local choice = i == 1 and how or how .. "-" .. power
      table.insert(choices, choice)
      power_of[choice] = power
    end
  end
  return choices, function(choice)
    local power = power_of[choice]
    local die = require_die(self, roll, power).die
    sfx.amplify(self, roll, power, choice:match "^%a+")
    return power, die
  end
end

---The ways to split a die: two dice one step smaller, or three two steps smaller.
---@param die peril.Dice
---@return peril.Dice[]
function sfx.splits(die)
  return notation.splits(die, ladder.bottom())
end

---Steps a roll's effect dice up, before they are compared with the reaction's.
---@param roll heroic.Side
---@param effect? string only those that go to this stress track, or to "complication"
function sfx.step_up_effect(roll, effect)
  if effect then
    roll.steps_for = roll.steps_for or {}
    roll.steps_for[effect] = (roll.steps_for[effect] or 0) + 1
  else
    roll.steps = (roll.steps or 0) + 1
  end
end

---Keeps one more effect die for free, in an offer's `run`. In a hook of roll, add to `e.effects` instead.
---@param roll heroic.Side
function sfx.keep_effect_die(roll)
  roll.free = (roll.free or 1) + 1
end

---Adds one more die to the total for free.
---@param roll heroic.Side
function sfx.add_to_total(roll)
  roll.keeps = (roll.keeps or peril.rules.total_dice) + 1
end

---Has the die with the highest face thrown away as soon as the pool is rolled.
---@param roll heroic.Side
function sfx.discard_highest(roll)
  roll.discards = (roll.discards or 0) + 1
end

---Rolls the whole pool again, in an offer made for the event rolled.
---@param roll heroic.Side
function sfx.reroll(roll)
  rolling.again(roll)
end

---Whether rolled dice are poor: a reaction's would lose, or an action's total is no more than its largest die.
---@param roll heroic.Side
---@return boolean
function sfx.rolled_badly(roll)
  local total = roll.hand:best(roll.keeps or peril.rules.total_dice, 1)
  local largest = largest_die(roll.hand)
  return total <= (roll.attack and roll.attack.total or largest and largest.die.sides or 0)
end

return sfx
