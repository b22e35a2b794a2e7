-- The phrases of a one-off trait's `restrict`. Each holds, unasked, whenever the trait's `when` and `if` do.

local sfx = require "sfx"

local function dice_of(use, power)
  local dice = {}
  for _, d in ipairs(use.roll.hand) do
    if d.tag == "power" and d.source == power then
      table.insert(dice, 1, d) -- the last comes first, so that removing one does not move the next
    end
  end
  return dice
end

local function is_for(roll, effects)
  return roll.reacting or peril.contains(effects, roll.effect or "")
    or sfx.is(roll, "asset") and peril.contains(effects, "asset")
    or sfx.is(roll, "recovery") and peril.contains(effects, "recovery")
end

return {
  {
    "cap {power} at {dice}",
    can = function(use, power)
      return #dice_of(use, power) > 0
    end,
    run = function(use, power, cap)
      for _, d in ipairs(dice_of(use, power)) do
        d.die = d.die > cap[1] and cap[1] or d.die
      end
    end,
  },
  {
    "use {power} only for {effects}",
    can = function(use, power, effects)
      return #dice_of(use, power) > 0 and not is_for(use.roll, effects)
    end,
    run = function(use, power)
      for _, d in ipairs(dice_of(use, power)) do
        use.roll.hand:remove(d.index)
      end
      sfx.make_free(use.trait, use.roll, power)
      peril.tell("%s is no use for this, and leaves the pool", power)
    end,
  },
  { "disable {part}", disables = true },
}
