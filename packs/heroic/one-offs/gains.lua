-- The phrases of a one-off trait's `gain`.

local sfx = require "sfx"

local POOL, ROLL, BLOW = { "pool" }, { "pool", "rolled" }, { "held", "suffer" }

local function for_the_roll(verb, how)
  return {
    verb .. " {power}",
    stages = POOL,
    can = function(use, power)
      local d = sfx.die(use.trait, power) and sfx.pool_die(use.trait, use.roll, power)
      return d and (how == "double" or sfx.can_step_up(d.die))
    end,
    run = function(use, power)
      sfx.amplify(use.trait, use.roll, power, how)
    end,
  }
end

local function for_the_scene(verb, how)
  return {
    verb .. " {power} for the scene",
    can = function(use, power)
      local die = sfx.die(use.trait, power)
      return die and (how == "double" or sfx.can_step_up(die))
    end,
    run = function(use, power)
      if use.stage == "pool" and sfx.pool_die(use.trait, use.roll, power) then
        sfx.amplify(use.trait, use.roll, power, how)
      end
      local doubled = how == "double" or nil
      sfx.change_power(use.trait, power, { steps = not doubled and 1 or nil, doubled = doubled, ends = { "scene" } })
    end,
  }
end

-- An effect that is about to land no longer does. After a reaction that has held, none would.
local function turn_away(use)
  if use.stage == "suffer" and not use.turned_away then
    use.turned_away = true
    use.event:cancel("The effect does not land on %s", use.owner)
  end
end

local function on_the_attacker(form, direction)
  return {
    "turn the effect on the attacker" .. form,
    stages = BLOW,
    can = function(use)
      return use.blow.actor and use.blow.actor.status == "active" and use.blow.actor ~= use.owner
    end,
    run = function(use, steps)
      sfx.turn_back(use.trait, use.blow, use.die, direction * (steps or 0))
      turn_away(use)
    end,
  }
end

local function has_harm(use, track, field)
  return use.owner[field][track] ~= nil
end

return {
  { "add another die to the total", stages = ROLL, run = function(use)
    sfx.add_to_total(use.roll)
  end },
  {
    "add {die}",
    stages = POOL,
    adds = true,
    can = function(use, die)
      return die(use) ~= nil
    end,
    run = function(use, die)
      sfx.add(use.trait, use.roll, die(use))
    end,
  },
  { "step up the effect", stages = ROLL, run = function(use)
    sfx.step_up_effect(use.roll)
  end },
  {
    "step up the resource",
    stages = { "resource" },
    can = function(use)
      return sfx.can_step_up(use.event.die)
    end,
    run = function(use)
      use.event.die = use.event.die:step_up()
    end,
  },
  for_the_scene("step up", "step"),
  for_the_scene("double", "double"),
  for_the_roll("step up", "step"),
  for_the_roll("double", "double"),
  { "keep another effect die", stages = ROLL, run = function(use)
    sfx.keep_effect_die(use.roll)
  end },
  { "reroll", stages = { "rolled" }, run = function(use)
    sfx.reroll(use.roll)
  end },
  { "ignore the effect", stages = { "suffer" }, run = turn_away },
  { "store the effect as a stunt", stages = BLOW, run = function(use)
    sfx.store_stunt(use.trait, use.die)
    turn_away(use)
  end },
  on_the_attacker("", 0),
  on_the_attacker(" stepped up {number}", 1),
  on_the_attacker(" stepped back {number}", -1),
  { "react in their place", stages = { "guard" }, run = function(use)
    sfx.react_instead(use.trait, use.blow)
  end },
  { "clear your {track} {harm}", can = has_harm, run = function(use, track, field)
    sfx.clear(use.owner, field, track)
  end },
  { "step back your {track} {harm}", can = has_harm, run = function(use, track, field)
    sfx.step_back(use.owner, field, track)
  end },
  {
    "move your {track} {harm} into doom",
    can = function(use, track, field)
      return has_harm(use, track, field) and sfx.can_add_doom(use.trait, use.owner[field][track])
    end,
    run = function(use, track, field)
      sfx.add_doom(use.trait, use.owner[field][track])
      sfx.clear(use.owner, field, track)
    end,
  },
  { "gain {number} PP", earns = true, run = function(use, count)
    for _ = 1, use.forced and 0 or count do
      sfx.earn(use.trait)
    end
  end },
  {
    "restore {part}",
    can = function(use, part)
      return sfx.can_restore(use.trait, part.name)
    end,
    run = function(use, part)
      sfx.restore(use.trait, part.name)
    end,
  },
}
