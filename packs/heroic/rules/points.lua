-- Plot points, and the doom dice that the GM's side pays with in their place.

local points = {}

---How many times someone can pay.
---@param who peril.Entity
---@return integer
function points.purse(who)
  return who.kind == "hero" and who.pp or #peril.scene.doom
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

---Why someone cannot pay for something, or nil if they can.
---@param who peril.Entity
---@param what string
---@param least? peril.Dice the least doom die that will do
---@return string?
function points.lack(who, what, least)
  if who.kind == "hero" then
    return who.pp == 0 and ("%s has no plot point for %s"):format(who.name, what) or nil
  elseif not points.doom_die(least) then
    return ("the doom pool has no %s for %s"):format(least and least .. " or larger" or "die", what)
  end
end

---Pays for something, or refuses the command.
---@param who peril.Entity
---@param what string
---@param least? peril.Dice the least doom die that will do
function points.pay(who, what, least)
  local lack = points.lack(who, what, least)
  if lack then
    peril.refuse(lack)
  end
  peril.because(what)
  if who.kind == "hero" then
    who.pp = who.pp - 1
  else
    peril.scene.doom = peril.scene.doom:remove(points.doom_die(least))
  end
  peril.because()
end

---Gives a hero a plot point, or for a villain adds a doom die.
---@param who peril.Entity
---@param why string
function points.earn(who, why)
  peril.because(why)
  if who.kind == "hero" then
    who.pp = who.pp + 1
  else
    peril.scene.doom = peril.scene.doom + peril.rules.doom_die
  end
  peril.because()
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

return points
