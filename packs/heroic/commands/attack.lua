local action = require "rules/action"
local effects = require "rules/effects"
local hazard_turn = require "rules/hazard-turn"
local mobs = require "rules/mobs"
local reaction = require "rules/reaction"
local roll = require "rules/roll"
local turn = require "rules/turn"

local ask, is = peril.ask, peril.is

local function foes_of(actor)
  return is(actor, "hero") and peril.in_play("villain", "hazard") or peril.in_play "hero"
end

local function are_allies(actor, other)
  local kind = is(actor, "hero") and "hero" or "villain"
  return is(actor, kind) and is(other, kind)
end

-- Foes, then those on neither side, then allies, so that nobody picks a teammate by accident.
local function target_options(side)
  local options, allies = peril.copy(foes_of(side.actor)), {}
  for _, other in ipairs(peril.all "combatant") do
    if are_allies(side.actor, other) then
      table.insert(allies, other)
    elseif not peril.contains(options, other) then
      table.insert(options, other)
    end
  end
  for _, ally in ipairs(allies) do
    table.insert(options, { ally, "an ally" })
  end
  return options
end

peril.question "targets" {
  type = "list of entity",
  kinds = "combatant",
  prompt = "Against whom?",
  brief = "Choose the targets",
  help = "Effect dice go to the targets in the order named, largest first. Name a mob again for each further die "
    .. "of it. A hazard suggests every hero in play.",
  who = "actor",
  group = "who",
  optional = true,
  repeats = true,
  fallen = true,
  options = target_options,
  open = true, -- check decides who may be named, so a script or bot never needs the list
  check = function(target, side)
    if target == side.actor then
      return target.name .. " is the attacker; name someone else"
    elseif target.status ~= "active" and not (side.present and peril.contains(side.present, target)) then
      return ("%s is %s; name someone who is in play"):format(target, target.status)
    elseif is(target, "hazard") and is(side.actor, "hazard") then
      return "a hazard attacks characters, not another hazard"
    end
  end,
  suggest = function(side)
    local foes = foes_of(side.actor)
    return (#foes == 1 or is(side.actor, "hazard")) and foes or nil
  end,
}

-- Each target once. Only a mob may be named again, and only as often as it has dice.
local function distinct(targets)
  if #targets == 1 then
    return targets
  end
  local list, times = {}, {}
  for _, target in ipairs(targets) do
    times[target] = (times[target] or 0) + 1
    local dice = mobs.dice(target)
    if times[target] == 1 then
      table.insert(list, target)
    elseif not dice then
      peril.refuse("%s is named twice; only a mob or a large-scale threat counts as several targets", target)
    elseif times[target] > #dice then
      peril.refuse("%s is %s, so it can be named %d times at most", target, dice, #dice)
    end
  end
  return list
end

local emit_declare = peril.hookable "declare"

local function declare(side, targets)
  for _, target in ipairs(targets) do
    if is(target, "hazard") and side.effect ~= "complication" then
      local allowed, reason = emit_declare(side.actor, target, side.effect, side.tags, side.stunt)
      if not allowed then
        peril.refuse("%s", reason)
      end
    end
  end
end

-- The effect dice are dealt round the targets, largest first.
local function share_of(side, target)
  local dice, targets = {}, side.targets
  if not targets[2] then
    return { unpack(side.dice) }
  end
  for i, die in ipairs(side.dice) do
    if targets[(i - 1) % #targets + 1] == target then
      dice[#dice + 1] = die
    end
  end
  return dice
end

local function attack(actor)
  local side = { actor = actor, command = "attack" }
  side.targets = ask("targets", side)
  if #side.targets == 0 then
    peril.refuse "an attack needs a target; for an action that nobody opposes, use act"
  end
  local targets, won = distinct(side.targets), false
  action.prepare(side, { "effect" }, effects.intend)
  declare(side, targets)
  action.roll(side, "attacks " .. (targets[2] and peril.join(targets, "and") or targets[1].name))
  for _, target in ipairs(targets) do
    local dice = share_of(side, target)
    if #dice > 0 then
      won = reaction.resolve(side, target, dice) or won
    else
      peril.detail("%s is untouched: no effect die is left, though extra-effects=1 would keep another", target)
    end
  end
  roll.conclude(side, won)
end

peril.command "attack" {
  main = true,
  help = "Attacks with a pool of traits or plain dice. For a hazard, it takes the hazard's turn.",
  example = "attack nell fire team loud cloudburst -- calls the rain down",
  usage = "attack WHO TARGET[,TARGET] [TRAITS-OR-DICE…] [ID=VALUE…]",
  player = "who",
  questions = {
    "who", "targets", "pool", "sfx", "with", "stunt", "effect", "complication", "keep", "extra-total", "extra-effects",
    "react", "opportunity", "counter", "shift", "borrow-stress", "borrow-complication", "doom-die",
  },
  run = function()
    turn.begin()
    local actor = ask "who"
    turn.allow(actor, "attack")
    if not is(actor, "hazard") then
      turn.take(actor, attack)
    elseif peril.count "character" == 0 then
      peril.refuse("%s has nobody to attack; add a hero first", actor)
    else
      hazard_turn(actor)
    end
  end,
}
