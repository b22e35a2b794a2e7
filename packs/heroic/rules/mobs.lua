-- Mobs and large-scale threats: one character whose affiliation is several dice, which it loses one by one.

local is = peril.is

local mobs = {}

---The affiliation whose dice someone loses, or nil if they are no mob.
---@param who peril.Entity
---@return string?
function mobs.affiliation(who)
  if not is(who, "villain") then
    return nil
  end
  local found, most = who.mob, 1
  if not found then
    for name, dice in pairs(who.affiliations) do
      if #dice > most then
        found, most = name, #dice
      end
    end
  end
  return found
end

---The dice that a mob has left, or nil for anyone else.
---@param who peril.Entity
---@return peril.Dice?
function mobs.dice(who)
  local affiliation = mobs.affiliation(who)
  return affiliation and (who.affiliations[affiliation] or peril.dice())
end

local PLURALS = { is = "are", has = "have", does = "do", passes = "pass" }

---A phrase such as "attacks Nell", with its verb made plural for a mob with a name such as Drones.
---@param who peril.Entity
---@param phrase string it starts with a singular verb
---@return string
function mobs.agree(who, phrase)
  if not (is(who, "villain") and who.name:find "[^isu]s$" and mobs.affiliation(who)) then
    return phrase
  end
  return (phrase:gsub("^%a+", function(verb)
    return PLURALS[verb] or verb:match "^(.*)s$"
  end))
end

---The largest of a mob's dice that is smaller than an effect. One past d12 is larger than any.
---@param who peril.Entity
---@param die peril.Dice
---@param beyond? boolean
---@return peril.Dice?
function mobs.beaten_die(who, die, beyond)
  for _, own in ipairs(mobs.dice(who):list()) do
    if beyond or own < die then
      return own
    end
  end
end

---Takes a die from a mob. Losing the last defeats it.
---@param who peril.Entity
---@param die peril.Dice
function mobs.lose(who, die)
  local affiliation = mobs.affiliation(who)
  local left = mobs.dice(who):remove(die)
  who.mob, who.affiliations[affiliation] = affiliation, #left > 0 and left or nil
  if #left > 0 then
    peril.tell("%s %s a %s, and %s down to %s", who, mobs.agree(who, "loses"), die, mobs.agree(who, "is"), left)
  else
    peril.tell("%s %s the last die", who, mobs.agree(who, "loses"))
    who.status = "defeated"
  end
end

return mobs
