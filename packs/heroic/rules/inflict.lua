-- What the hazards pack's events do in this game: an effect die lands, and a complication worsens or is cured.

local harm = require "rules/harm"
local ladder = require "rules/ladder"
local mobs = require "rules/mobs"
local points = require "rules/points"
local sheet = require "rules/sheet"

peril.question "shift" {
  prompt = "Which track takes the stress?",
  brief = "Pay to take the stress on another track",
  help = "A plot point moves incoming stress to another track.",
  who = "target",
  optional = true,
  options = harm.TRACKS,
  check = function(track, about)
    if track == about.effect then
      return ("the stress is %s already; name another track"):format(track)
    end
    return points.lack(about.target, "shifting stress")
  end,
  suggest = false,
}

peril.question "take-die" {
  type = "bool",
  prompt = function(e)
    return ("Spend %s to take one of %s's dice, and leave no complication?"):format(e.name, e.target)
  end,
  help = "A complication that is larger than one of a mob's dice may remove that die instead of staying.",
  who = "actor",
  suggest = function()
    return not peril.rules.mob_helpless
  end,
}

local function complicate(e)
  local target = e.target
  local beaten = e.actor and mobs.affiliation(target) and mobs.beaten_die(target, e.die, e.beyond)
  if beaten and peril.ask("take-die", e) then
    mobs.lose(target, beaten)
  else
    harm.complication(target, e.name, e.die, e.beyond, e.tags)
  end
end

local function inflict(_, e)
  local target = e.target
  if target.status ~= "active" then
    return
  elseif e.effect == "complication" then
    complicate(e)
  elseif peril.is(target, "hazard") then
    peril.emit("stress", { actor = e.actor, target = target, dice = e.die, track = e.effect, tags = e.tags or {} })
  else
    local track = peril.ask("shift", e)
    if track then
      points.pay(target, "shifting stress")
      peril.because("shifted from %s", e.effect)
    end
    harm.stress(target, track or e.effect, e.die, e.beyond, e)
  end
end

local function complication_key(e)
  return peril.has(e.target, "complications") and harm.key(e.target.complications, e.name)
end

peril.rule "harm" {
  default = {
    inflict = inflict,
    worsen = function(_, e)
      if e.target.status == "active" and complication_key(e) then
        harm.complication(e.target, e.name, ladder.bottom())
      end
    end,
    cure = function(_, e)
      local key = complication_key(e)
      if key then
        harm.clear(e.target, "complications", key)
      end
    end,
    list_complications = function(_, e)
      e.names = peril.has(e.target, "complications") and sheet.names(e.target.complications) or {}
    end,
  },
}
