local sfx = require "sfx"

peril.question "focus" (sfx.question("focus", {
  type = "die",
  ladder = true,
  help = "Name the size of two equal dice in a pool that has a power of its set.",
}))

local function pairs_in(hand)
  local dice, sizes = hand:dice(), {}
  for i = 2, #dice do
    if dice[i] == dice[i - 1] and sfx.can_step_up(dice[i]) and tostring(dice[i]) ~= sizes[#sizes] then
      table.insert(sizes, tostring(dice[i]))
    end
  end
  return sizes
end

local function merge(self, roll, size)
  local hand, die, left = roll.hand, peril.dice(size), 2
  if not peril.contains(pairs_in(hand), size) then
    peril.refuse("%s needs two %ss that can step up, and the pool is %s", self.name, size, hand:dice())
  end
  for i = #hand, 1, -1 do
    if left > 0 and hand:at(i).die == die then
      hand:remove(i)
      left = left - 1
    end
  end
  sfx.add(self, roll, die:step_up())
end

peril.trait "focus" {
  text = "Two equal dice in a pool may become one a step larger.",
  kinds = sfx.CHARACTERS,
  params = { set = sfx.SET },
  check = sfx.check_set,
  before = {
    pool_ready = function(self, e)
      local roll = e.roll
      if sfx.joins(self, roll) then
        local sizes = pairs_in(roll.hand)
        sfx.offer(self, e, {
          question = "focus",
          text = "two equal dice become one a step larger",
          choices = sizes,
          order = sfx.LAST,
          advice = #roll.hand > 5 and sizes[1],
          run = function(size)
            merge(self, roll, size)
          end,
        })
      end
    end,
  },
}
