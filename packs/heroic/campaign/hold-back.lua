-- An attacker may hold back, so that stressing someone out leaves no trauma. It is paid for only if that happens.

local mobs = require "rules/mobs"
local points = require "rules/points"

local function can_take_trauma(targets)
  for _, target in ipairs(targets) do
    if peril.is(target, "character") and not mobs.affiliation(target) then
      return true
    end
  end
  return false
end

peril.question "hold-back" {
  type = "bool",
  prompt = "Hold back, so that it leaves no trauma?",
  brief = "Hold back: if this stresses them out, pay to leave no trauma",
  who = "actor",
  joins = "effect",
  optional = true,
  chance = true,
  check = function(hold_back, side)
    if not hold_back then
      return nil
    elseif not can_take_trauma(side.targets or {}) then
      return "hazards and mobs take no trauma, so there is no need to hold back"
    elseif points.purse(side.actor) < peril.rules.hold_back_cost then
      return ("%s cannot pay to hold back"):format(side.actor)
    end
  end,
  suggest = false,
}

-- Nobody is asked this: it reads whom the running command named.
peril.question "attacker" {
  type = "entity",
  prompt = "Who attacks?",
  fallen = true,
  optional = true,
  suggest = function(about)
    return about.who or false
  end,
}

peril.rule "holding-back" {
  before = {
    stress_out = function(_, e)
      local actor = e.actor
      if not (actor and e.trauma) then
        return
      end
      -- On an attack's line the plain word is the attacker's, so a defender who hits back writes WHO.hold-back.
      local attacker = peril.given "hold-back" and peril.ask "attacker"
      local is_defender = attacker and attacker ~= actor or false
      if peril.ask("hold-back", { actor = actor, targets = { e.target } }, is_defender) then
        for _ = 1, peril.rules.hold_back_cost do
          points.pay(actor, "holding back")
        end
        e.trauma = nil
      end
    end,
  },
}
