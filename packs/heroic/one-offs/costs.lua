-- The phrases of a one-off trait's `cost` and `after`.

local sfx = require "sfx"

local function allies(use)
  local list = {}
  for _, other in ipairs(peril.in_play(peril.is(use.owner, "hero") and "hero" or "villain")) do
    if other ~= use.owner then
      table.insert(list, other)
    end
  end
  return list
end

peril.question "suffers" {
  type = "entity",
  prompt = "Which ally takes the complication?",
  who = "actor",
  options = function(about)
    return about.allies
  end,
  suggest = function(about)
    return about.allies[1]
  end,
}

local function has_die(use, die)
  return die(use) ~= nil
end

return {
  {
    "spend {number} PP",
    can = function(use, count)
      return sfx.purse(use.trait) >= count
    end,
    run = function(use, count)
      for _ = 1, count do
        sfx.pay(use.trait)
      end
    end,
  },
  {
    "spend your turn",
    harsh = true,
    can = function(use)
      return not use.owner.acted
    end,
    run = function(use)
      sfx.spend_turn(use.trait)
    end,
  },
  {
    "doom gains {die}",
    can = function(use, die)
      return die(use) and (use.stage == "after" or sfx.can_add_doom(use.trait, die(use)))
    end,
    run = function(use, die)
      sfx.add_doom(use.trait, die(use))
    end,
  },
  {
    "take the complication {text} at {die}",
    harsh = true,
    can = function(use, _, die)
      return has_die(use, die)
    end,
    run = function(use, name, die)
      sfx.complicate(use.owner, name, die(use))
    end,
  },
  {
    "an ally takes the complication {text} at {die}",
    harsh = true,
    can = function(use, _, die)
      return has_die(use, die) and #allies(use) > 0
    end,
    run = function(use, name, die)
      sfx.complicate(peril.ask("suffers", { actor = use.owner, allies = allies(use) }), name, die(use))
    end,
  },
  {
    "everyone takes the complication {text} at {die}",
    harsh = true,
    can = function(use, _, die)
      return has_die(use, die)
    end,
    run = function(use, name, die)
      for _, who in ipairs(peril.in_play "character") do
        sfx.complicate(who, name, die(use))
      end
    end,
  },
  {
    "take {track} stress at {die}",
    harsh = true,
    can = function(use, _, die)
      return has_die(use, die)
    end,
    run = function(use, track, die)
      sfx.take_stress(use.trait, track, die(use))
    end,
  },
  {
    "take {die} {track} stress",
    harsh = true,
    can = has_die,
    run = function(use, die, track)
      sfx.take_stress(use.trait, track, die(use))
    end,
  },
  {
    "step up your {track} stress",
    harsh = true,
    can = function(use, track)
      return use.owner.stress[track] ~= nil
    end,
    run = function(use, track)
      sfx.take_stress(use.trait, track)
    end,
  },
  {
    "step back your largest die",
    stages = { "pool" },
    run = function(use)
      sfx.step_back_largest(use.roll)
    end,
  },
  {
    "step back {power}",
    harsh = true,
    can = function(use, power)
      return sfx.die(use.trait, power) ~= nil
    end,
    run = function(use, power)
      local d = use.stage == "pool" and sfx.pool_die(use.trait, use.roll, power)
      if d and d.tag == "power" then
        sfx.step_die(use.roll, d, -1)
      end
      sfx.change_power(use.trait, power, { steps = -1, ends = use.trait.ends })
    end,
  },
  {
    "shut down {part}",
    harsh = true,
    can = function(use, part)
      return not sfx.is_shut_down(use.trait, part.name)
    end,
    run = function(use, part)
      sfx.shut_down(use.trait, part.sort, part.name, use.trait.ends)
    end,
  },
}
