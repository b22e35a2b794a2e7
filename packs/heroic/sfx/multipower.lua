local sfx = require "sfx"

peril.question "multipower" (sfx.question("multipower", {
  help = "It needs two or more powers of its set in the pool, of which none would fall below d4.",
}))

local function can_combine(self, powers)
  for _, power in ipairs(powers) do
    if not sfx.die(self, power):step(1 - #powers) then
      return false
    end
  end
  return true
end

local function combine(self, roll, powers)
  for i = #roll.hand, 1, -1 do
    local d = roll.hand:at(i)
    if d.tag == "power" and peril.contains(powers, d.source) then
      sfx.step_die(roll, d, 1 - #powers)
    end
  end
  for i = 2, #powers do
    sfx.make_free(self, roll, powers[i])
  end
end

-- With one power in the pool, each of the others that could join it is a choice.
local function offer_another(self, e, first)
  local others = {}
  for _, power in ipairs(sfx.powers(self)) do
    if power ~= first and can_combine(self, { first, power }) then
      table.insert(others, power)
    end
  end
  sfx.offer(self, e, {
    text = ("another power joins %s"):format(first),
    cost = "both step back",
    choices = others,
    no_usual_choice = true,
    order = sfx.FIRST,
    advice = #e.roll.hand <= 4 and others[1] ~= nil and sfx.die(self, others[1]).sides >= 10 and others[1],
    run = function(power)
      sfx.add_power(self, e.roll, power)
      combine(self, e.roll, { first, power })
    end,
  })
end

peril.trait "multipower" {
  text = "Several of the set's powers join a pool free; each steps back once for every power after the first: "
    .. "multipower.",
  kinds = sfx.CHARACTERS,
  params = { set = sfx.SET },
  check = sfx.check_set,
  before = {
    pool_ready = function(self, e)
      local roll = e.roll
      local named = #roll.hand:dice "" == 0 and sfx.joins(self, roll)
      local powers = named and sfx.pooled(self, roll) or {}
      if #powers == 1 then
        offer_another(self, e, powers[1])
      elseif #powers > 1 and can_combine(self, powers) then
        sfx.offer(self, e, {
          question = "multipower",
          text = peril.join(powers, "and") .. " all join free",
          cost = #powers == 2 and "both step back" or ("each steps back %d times"):format(#powers - 1),
          order = sfx.FIRST,
          run = function()
            combine(self, roll, powers)
          end,
        })
      end
    end,
  },
}
