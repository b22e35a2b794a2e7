-- Stress, trauma, complications and assets: how each grows, and what lies past d12.

local points = require "rules/points"

local harm = { TRACKS = { "physical", "mental", "emotional" } }

local D4, D12 = peril.dice "d4", peril.dice "d12"

---The key under which some named dice hold a name, however it is spelt.
---@param dice table<string, peril.Dice>
---@param name string
---@return string?
function harm.key(dice, name)
  for key in pairs(dice) do
    if peril.same(key, name) then
      return key
    end
  end
end

-- A larger die replaces what is there; any other steps it up. It returns whether that went past d12.
local function grow(dice, key, die, beyond)
  local old = dice[key]
  if beyond or old == D12 then
    dice[key] = D12
    return true
  end
  dice[key] = (not old or die > old) and die or old:step_up()
  return false
end

---@param who peril.Entity a hero or villain
---@param track string
---@param die peril.Dice
function harm.trauma(who, track, die)
  if grow(who.trauma, track, die) then
    peril.tell("%s's %s trauma goes past d12; the table decides what becomes of them", who, track)
  end
end

---@param who peril.Entity a hero or villain
---@param track string
---@param die peril.Dice
---@param beyond? boolean the die was stepped past d12
function harm.stress(who, track, die, beyond)
  if grow(who.stress, track, die, beyond) then
    peril.tell("%s's %s stress goes past d12: stressed out", who, track)
    if who.status == "active" then
      peril.because "stressed out"
      harm.trauma(who, track, peril.rules.trauma_die)
      who.stressed_out, who.status = track, "out"
    end
  end
end

local function grow_named(who, dice, name, die, beyond, tags)
  local key, least = harm.key(dice, name), peril.rules.least_die
  if not key and die < least then
    die = least
  end
  if tags and #tags > 0 then
    who.tags[key or name] = tags
  end
  return grow(dice, key or name, die, beyond), key or name
end

---@param who peril.Entity
---@param name string
---@param die peril.Dice
---@param beyond? boolean the die was stepped past d12
---@param tags? string[]
function harm.complication(who, name, die, beyond, tags)
  local past, key = grow_named(who, who.complications, name, die, beyond, tags)
  if past and who.kind == "hazard" then
    peril.tell("%s would go past d12, but on a hazard it stops there", key)
  elseif past then
    peril.tell("%s goes past d12: %s is helpless", key, who)
    who.status = "out"
  end
end

---@param who peril.Entity
---@param name string
---@param die peril.Dice
---@param beyond? boolean the die was stepped past d12
---@param tags? string[]
function harm.asset(who, name, die, beyond, tags)
  local past, key = grow_named(who, who.assets, name, die, beyond, tags)
  if past then
    peril.tell("%s would go past d12, but an asset stops there", key)
  end
end

---Steps one of someone's named dice back.
---@param who peril.Entity
---@param field "stress"|"trauma"|"complications"|"assets"
---@param key string
---@param steps? integer 1 by default
function harm.step_back(who, field, key, steps)
  local die = who[field][key]:step(-(steps or 1))
  who[field][key] = die
  if not die then
    local noun = (field == "stress" or field == "trauma") and " " .. field or ""
    peril.tell("%s's %s%s goes below d4, and is gone", who, key, noun)
  end
end

peril.question "shift" {
  prompt = "Which track takes the stress?",
  brief = "Pay to take the stress on another track",
  help = "A plot point moves incoming stress to another track.",
  who = "actor",
  optional = true,
  options = harm.TRACKS,
  check = function(track, about)
    if track == about.track then
      return ("the stress is %s already; name another track"):format(track)
    end
    return points.lack(about.actor, "shifting stress")
  end,
  suggest = false,
}

local function inflict(_, e)
  local target, die = e.target, peril.dice(e.die)
  if target.status ~= "active" then
    return
  elseif e.effect == "complication" then
    harm.complication(target, e.name, die, e.beyond, e.tags)
  elseif target.kind == "hazard" then
    peril.emit("stress", { actor = e.actor, target = target, dice = die, track = e.effect, tags = e.tags or {} })
  else
    local track = peril.ask("shift", { actor = target, track = e.effect })
    if track then
      points.pay(target, "shifting stress")
      peril.because("shifted from %s", e.effect)
    end
    harm.stress(target, track or e.effect, die, e.beyond)
  end
end

local function worsen(_, e)
  if e.target.status == "active" and harm.key(e.target.complications, e.name) then
    harm.complication(e.target, e.name, D4)
  end
end

peril.rule "harm" { default = { inflict = inflict, worsen = worsen } }

return harm
