-- Stress, trauma, complications and assets: how each grows, and what lies past d12.

local ladder = require "rules/ladder"
local mobs = require "rules/mobs"
local shutdown = require "rules/shutdown"
local tags = require "rules/tags"

local harm = { TRACKS = { "physical", "mental", "emotional" } }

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

local function changed(who)
  if peril.is(who, "character") then
    shutdown.refresh(who)
  end
end

-- A larger die replaces what is there; any other steps it up. It returns whether that went past d12.
local function grow(dice, key, die, beyond)
  local old = dice[key]
  if beyond or old == ladder.top() then
    dice[key] = ladder.top()
    return true
  end
  dice[key] = (not old or die > old) and die or old:step_up()
  return false
end

---@param who peril.Entity a character
---@param track string
---@param die peril.Dice
function harm.trauma(who, track, die)
  peril.emit("trauma", { target = who, track = track, die = die }, function(e)
    e.beyond = grow(who.trauma, e.track, e.die)
  end)
  changed(who)
end

local function stress_out(e)
  peril.because "stressed out"
  if e.trauma then
    harm.trauma(e.target, e.track, e.trauma)
  end
  e.target.stressed_out, e.target.status = e.track, "out"
end

-- Stress that is larger than one of a mob's dice takes that die, and then clears.
local function stress_mob(who, track, die, beyond)
  local grown = { [track] = who.stress[track] }
  beyond = grow(grown, track, die, beyond)
  local lost = mobs.beaten_die(who, grown[track], beyond)
  if lost then
    peril.detail("%s %s stress is more than %s can take", grown[track], track, who)
    who.stress[track] = nil
    mobs.lose(who, lost)
  else
    who.stress[track] = grown[track]
  end
end

---@param who peril.Entity a character
---@param track string
---@param die peril.Dice
---@param beyond? boolean the die was stepped past d12
---@param cause? { actor: peril.Entity?, tags: string[]? }
function harm.stress(who, track, die, beyond, cause)
  if mobs.affiliation(who) then
    stress_mob(who, track, die, beyond)
  elseif who.status == "out" and who.stressed_out == track and who.stress[track] == ladder.top() then
    harm.trauma(who, track, die)
  elseif grow(who.stress, track, die, beyond) then
    peril.tell("%s's %s stress goes past %s: stressed out", who, track, ladder.top())
    if who.status == "active" then
      local e = { actor = cause and cause.actor, target = who, track = track, trauma = peril.rules.trauma_die }
      e.tags = cause and cause.tags or {}
      peril.emit("stress_out", e, stress_out)
    end
  end
  shutdown.refresh(who)
end

local function grow_named(who, field, name, die, beyond, with)
  local key, least = harm.key(who[field], name), peril.rules.least_die
  if not key and die < least then
    die = least
  end
  if with and #with > 0 then
    tags.set(who, field, key or name, with)
  end
  return grow(who[field], key or name, die, beyond), key or name
end

---@param who peril.Entity
---@param name string
---@param die peril.Dice
---@param beyond? boolean the die was stepped past d12
---@param with? string[] its tags
function harm.complication(who, name, die, beyond, with)
  local past, key = grow_named(who, "complications", name, die, beyond, with)
  if past and (peril.is(who, "hazard") or mobs.affiliation(who) and not peril.rules.mob_helpless) then
    peril.tell("%s would go past %s, but on %s it stops there", key, ladder.top(), who)
  elseif past then
    peril.tell("%s goes past %s: %s is helpless", key, ladder.top(), who)
    who.status = "out"
  end
  changed(who)
end

---@param who peril.Entity
---@param name string
---@param die peril.Dice
---@param beyond? boolean the die was stepped past d12
---@param with? string[] its tags
function harm.asset(who, name, die, beyond, with)
  if peril.is(who, "hazard") then
    with = nil -- nothing reads the tags of a hazard's assets
  end
  local past, key = grow_named(who, "assets", name, die, beyond, with)
  if past then
    peril.tell("%s would go past %s, but an asset stops there", key, ladder.top())
  end
end

---@alias heroic.Field "stress"|"trauma"|"complications"|"assets"|"resources"

---Removes one of someone's named dice, with its tags.
---@param who peril.Entity
---@param field heroic.Field
---@param key string
function harm.clear(who, field, key)
  who[field][key] = nil
  if field == "complications" or field == "resources" then
    tags.set(who, field, key)
  elseif field == "assets" and peril.is(who, "character") then
    tags.set(who, field, key)
    who.asset_lasts[key] = nil
  end
  changed(who)
end

---Steps one of someone's named dice back.
---@param who peril.Entity
---@param field heroic.Field
---@param key string
---@param steps? integer 1 by default
function harm.step_back(who, field, key, steps)
  local die = who[field][key]:step(-(steps or 1))
  if die then
    who[field][key] = die
    return
  end
  harm.clear(who, field, key)
  local noun = (field == "stress" or field == "trauma") and " " .. field or ""
  peril.tell("%s's %s%s goes below %s, and is gone", who, key, noun, ladder.bottom())
end

---Takes away all that ends with a scene: complications, assets, dice saved for the next roll and stepped powers.
---@param who peril.Entity a character
function harm.clear_scene(who)
  for name in pairs(peril.copy(who.complications)) do
    harm.clear(who, "complications", name)
  end
  for name in pairs(peril.copy(who.assets)) do
    if who.asset_lasts[name] == "next-scene" then
      who.asset_lasts[name] = nil
    else
      harm.clear(who, "assets", name)
    end
  end
  who.stored_stunt, who.together = nil, nil
  if peril.is(who, "hero") then
    who.seized = nil
  end
  shutdown.finish(who, "scene")
end

return harm
