local sfx = require "sfx"

peril.question "absorption" (sfx.question("absorption", {
  type = "text",
  options = { "stunt", "step", "no" },
  help = "It follows a reaction to an attack with one of its tags.",
}))

local function absorb(self, roll, choice)
  if choice == "step" then
    self.memory.charged = true
  else
    sfx.store_stunt(self, roll.stake[1])
  end
  if not roll.held then
    sfx.pay(self)
    table.remove(roll.stake, 1)
  end
end

peril.trait "absorption" {
  text = "After holding against an attack tagged {tags}, take its effect die as a free stunt on the next roll, or "
    .. "step up a power for that roll. After losing, a plot point does the same, and that die does not land.",
  kinds = sfx.CHARACTERS,
  params = { set = sfx.SET, tags = { type = "list of word", help = "The tags of what it absorbs." } },
  check = function(self)
    return #self.tags == 0 and self.name .. ' must say what it absorbs, as in tags = ["heat"]' or sfx.check_set(self)
  end,
  before = {
    reacted = function(self, e)
      local roll = e.roll
      if sfx.tagged(roll.attack, self.tags) and (roll.held or sfx.purse(self) > 0) and sfx.works(self, roll) then
        sfx.offer(self, e, {
          question = "absorption",
          text = ("absorb the %s for the next roll"):format(roll.stake[1]),
          cost = not roll.held and sfx.price(self) or nil,
          choices = { "stunt", "step" },
          suggested = true,
          run = function(choice)
            if roll.stake[1] then
              absorb(self, roll, choice)
            end
          end,
        })
      end
    end,
    pool_ready = function(self, e)
      if self.memory.charged then
        local power = sfx.pooled(self, e.roll)[1]
        sfx.offer(self, e, {
          automatic = true,
          text = power and power .. " steps up" or "no power of its set is in the pool, so the charge is lost",
          run = function()
            self.memory.charged = nil
            if power then
              sfx.amplify(self, e.roll, power, "step")
            end
          end,
        })
      end
    end,
    scene_start = function(self)
      self.memory.charged = nil
    end,
  },
}
