local sfx = require "sfx"

peril.question "second-chance" (sfx.question("second-chance", {
  help = "It needs a plot point, and a power of its set in the pool.",
}))

local function covers(self, roll)
  for _, kind in ipairs(self.on) do
    if sfx.is(roll, kind) then
      return true
    end
  end
  return #self.on == 0
end

peril.trait "second-chance" {
  help = "A plot point rerolls the whole pool, before its 1s are bought.",
  text = function(self)
    return ("A plot point rerolls the whole pool of any %s, before its 1s are bought: second-chance."):format(
      #self.on > 0 and peril.join(self.on, "or") or "roll")
  end,
  kinds = sfx.CHARACTERS,
  params = {
    set = sfx.SET,
    on = {
      type = "list of word",
      options = { "action", "attack", "reaction", "asset", "recovery" },
      help = "The rolls that it is for, if not any.",
    },
  },
  check = sfx.check_set,
  before = {
    rolled = function(self, e)
      local roll = e.roll
      if covers(self, roll) and sfx.purse(self) > 0 and sfx.joins(self, roll) then
        sfx.offer(self, e, {
          question = "second-chance",
          text = "the whole pool is rolled again",
          cost = sfx.price(self),
          order = sfx.FIRST,
          advice = sfx.rolled_badly(roll),
          run = function()
            sfx.pay(self)
            sfx.reroll(roll)
          end,
        })
      end
    end,
  },
}
