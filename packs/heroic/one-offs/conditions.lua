-- The phrases of a one-off trait's `if`.

local powers = require "rules/powers"
local sfx = require "sfx"
local suggest = require "rules/suggest"

local function in_pool(use, tag, names)
  for _, d in ipairs(use.roll and use.roll.hand or {}) do
    if d.tag == "" and tag == "power" or d.tag == tag and peril.contains(names, d.source) then
      return true
    end
  end
  return false
end

local function targets(use)
  local attack = use.roll and not use.roll.reacting and use.roll or use.roll and use.roll.attack
    or use.stage == "guard" and use.blow
  return attack and #attack.targets or 0
end

-- What the trait's owner faces or, in an action, what they are dealing.
local function blow(use)
  return use.blow or use.roll or {}
end

local function is_effect(use, effects)
  return peril.contains(effects, blow(use).effect or "")
end

local ROLLS = { "pool", "rolled", "held" }
local ATTACKS = { "pool", "rolled", "held", "guard" }
local BLOWS = { "pool", "rolled", "held", "guard", "suffer" }

return {
  { "ask {text}", asks = true, can = function()
    return true -- the table is asked once the trait is chosen
  end },
  { "using {part}", stages = ROLLS, can = function(use, part)
    return in_pool(use, "power", part.sort == "set" and powers.names(use.owner, part.name) or { part.name })
  end },
  { "as {affiliation}", can = function(use, affiliation)
    if use.roll and #use.roll.hand:dice "affiliation" > 0 then
      return in_pool(use, "affiliation", { affiliation })
    end
    return suggest.affiliation(use.owner) == affiliation
  end },
  { "one target", stages = ATTACKS, can = function(use)
    return targets(use) == 1
  end },
  { "several targets", stages = ATTACKS, can = function(use)
    return targets(use) > 1
  end },
  { "tagged {text}", stages = { "resource", unpack(BLOWS) }, can = function(use, tags)
    local wanted = {}
    for tag in (tags:gsub(" or ", ",") .. ","):gmatch " *([^,]+)," do
      table.insert(wanted, tag)
    end
    return use.stage == "resource" and peril.contains(wanted, use.event.name) or sfx.tagged(blow(use), wanted)
  end },
  { "against {effects}", stages = BLOWS, can = is_effect },
  { "inflicting {effects}", stages = BLOWS, can = is_effect },
  { "you have {track} stress", can = function(use, track)
    return use.owner.stress[track] ~= nil
  end },
  { "you have a complication", can = function(use)
    return next(use.owner.complications) ~= nil
  end },
  { "you have the complication {text}", can = function(use, name)
    return use.owner.complications[name] ~= nil
  end },
  { "doom has {dice}", can = function(_, dice)
    local doom = peril.scene.doom
    for i = 1, #dice do -- both are in order of size, and a larger die will do
      if not doom[i] or doom[i] < dice[i] then
        return false
      end
    end
    return true
  end },
  { "{part} is shut down", can = function(use, part)
    return sfx.is_shut_down(use.trait, part.name)
  end },
}
