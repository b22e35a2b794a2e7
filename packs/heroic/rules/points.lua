-- Plot points, and the doom dice that the GM's side uses in their place.

local ladder = require "rules/ladder"

local because, is = peril.because, peril.is

local points = {}

---How many times someone can pay.
---@param who peril.Entity
---@return integer
function points.purse(who)
  return is(who, "hero") and who.pp or #peril.scene.doom
end

---The smallest doom die that is at least so large.
---@param least? peril.Dice
---@return peril.Dice?
function points.doom_die(least)
  local doom = peril.scene.doom
  for i = #doom, 1, -1 do
    if not least or doom[i] >= least then
      return doom[i]
    end
  end
end

---Each size of die in the doom pool, largest first.
---@param least? peril.Dice leave out any that is smaller
---@return peril.Dice[]
function points.doom_sizes(least)
  local sizes = {}
  for _, die in ipairs(peril.scene.doom:list()) do
    if die ~= sizes[#sizes] and (not least or die >= least) then
      table.insert(sizes, die)
    end
  end
  return sizes
end

---Whether someone can pay for something.
---@param who peril.Entity
---@param least? peril.Dice the least doom die that will do
---@return boolean
function points.can_pay(who, least)
  if is(who, "hero") then
    return who.pp > 0
  end
  return points.doom_die(least) ~= nil
end

---Why someone cannot pay for something, or nil if they can.
---@param who peril.Entity
---@param what string
---@param least? peril.Dice the least doom die that will do
---@return string?
function points.lack(who, what, least)
  if points.can_pay(who, least) then
    return nil
  elseif is(who, "hero") then
    return ("%s has no plot point for %s"):format(who.name, what)
  end
  return ("the doom pool has no %s for %s"):format(least and least .. " or larger" or "die", what)
end

---Takes dice out of a pool, or refuses the command if one is not there.
---@param pool peril.Dice
---@param dice peril.Dice
---@param title string what to call the pool
---@return peril.Dice
function points.without(pool, dice, title)
  local left = pool
  for _, die in ipairs(dice:list()) do
    if not peril.contains(left:list(), die) then
      peril.refuse("%s is %s, which does not hold %s", title, pool, dice)
    end
    left = left:remove(die)
  end
  return left
end

---Spends exactly these dice from the doom pool, or refuses the command.
---@param dice peril.Dice
---@param why string
function points.spend_doom(dice, why)
  local left = points.without(peril.scene.doom, dice, "the doom pool")
  local spent, reason = peril.emit("doom_spent", { dice = dice, why = why }, function()
    because(why)
    peril.scene.doom = left
    because()
  end)
  if not spent then
    peril.refuse(reason)
  end
end

peril.question "spend" {
  type = "die",
  ladder = true,
  prompt = "Which doom die pays?",
  help = "The GM pays with a doom die where a hero would pay a plot point. The suggestion is the smallest.",
  who = "actor",
  gm = true,
  optional = true,
  options = function(about)
    return points.doom_sizes(about.least)
  end,
  suggest = function(about)
    return points.doom_die(about.least)
  end,
}

---Pays a plot point or, for the GM's side, a doom die. It refuses the command if there is none.
---@param who peril.Entity
---@param what string
---@param least? peril.Dice the least doom die that will do
function points.pay(who, what, least)
  if not points.can_pay(who, least) then
    peril.refuse(points.lack(who, what, least))
  elseif is(who, "hero") then
    because(what)
    who.pp = who.pp - 1
    because()
  else
    points.spend_doom(peril.ask("spend", { actor = who, least = least }), what)
  end
end

peril.question "doom-gain" {
  prompt = "How does doom grow?",
  help = "Doom grows where one of the GM's characters would gain a plot point.",
  who = "actor",
  gm = true,
  optional = true,
  options = { { "add", "it gains a die" }, { "step", "its smallest die steps up" } },
  check = function(answer)
    local lowest = peril.scene.doom:lowest()
    if answer == "step" and (not lowest or lowest == ladder.top()) then
      return "the doom pool has no die that can step up; use add"
    end
  end,
  suggest = "add",
}

---Gives a hero a plot point. For the GM's side, doom grows.
---@param who peril.Entity
---@param why string
function points.earn(who, why)
  because(why)
  if is(who, "hero") then
    who.pp = who.pp + 1
  elseif peril.ask("doom-gain", { actor = who }) == "step" then
    peril.scene.doom = peril.scene.doom:step_up "lowest"
  else
    peril.scene.doom = peril.scene.doom + peril.rules.doom_die
  end
  because()
end

return points
