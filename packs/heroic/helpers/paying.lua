-- Plot points, doom and turns. Each works for the GM's characters too, who pay and gain in doom dice.

local points = require "rules/points"
local turn = require "rules/turn"

local sfx = {}

---What a plot point is for a trait's owner, as a menu shows it.
---@param self peril.Trait
---@return string
function sfx.price(self)
  return peril.is(self.owner, "hero") and "1 PP" or "a doom die"
end

---How many plot points, or doom dice, a trait's owner could pay.
---@param self peril.Trait
---@return integer
function sfx.purse(self)
  return points.purse(self.owner)
end

---Pays a plot point, or refuses the command.
---@param self peril.Trait
function sfx.pay(self)
  points.pay(self.owner, self.name)
  peril.because("%s", self.name)
end

---Gains a plot point.
---@param self peril.Trait
function sfx.earn(self)
  points.earn(self.owner, self.name)
  peril.because("%s", self.name)
end

---Each size of die in the doom pool, largest first.
---@return peril.Dice[]
function sfx.doom_sizes()
  return points.doom_sizes()
end

---Spends exactly these dice from the doom pool, or refuses the command.
---@param self peril.Trait
---@param dice peril.Dice
function sfx.spend_doom(self, dice)
  points.spend_doom(dice, self.name)
  peril.because("%s", self.name)
end

---Whether a trait's owner could add a die to doom as a cost. A hero always can.
---@param self peril.Trait
---@param die peril.Dice
---@return boolean
function sfx.can_add_doom(self, die)
  return peril.is(self.owner, "hero") or points.can_pay(self.owner, die)
end

---Adds a die to doom as a cost. The GM's character instead spends one at least as large, or else the largest.
---@param self peril.Trait
---@param die peril.Dice
function sfx.add_doom(self, die)
  local doom = peril.scene.doom
  if peril.is(self.owner, "hero") then
    peril.scene.doom = doom + die
  elseif #doom > 0 then
    points.pay(self.owner, self.name, points.doom_die(die) and die or doom:highest())
    peril.because("%s", self.name)
  end
end

---Uses up its owner's turn this round, or refuses the command.
---@param self peril.Trait
function sfx.spend_turn(self)
  turn.begin()
  turn.allow(self.owner, "use")
  turn.take(self.owner)
  peril.because("%s", self.name)
end

return sfx
