local sfx = require "sfx"

peril.question "berserk" (sfx.question("berserk", {
  type = "text",
  help = "Name a die in the doom pool, for an attack that has a power of its set.",
}))

-- Doom is the GM's own, so what costs a hero a step up costs the GM a step back.
local function borrow(self, roll, die)
  local scene = peril.scene
  if not peril.contains(scene.doom:list(), die) then
    peril.refuse("%s borrows a %s, but the doom pool is now %s", self.name, die, scene.doom)
  end
  scene.doom = scene.doom:remove(die)
  sfx.add(self, roll, die)
  sfx.after(self, roll, function()
    scene.doom = scene.doom + (peril.is(self.owner, "hero") and die:step_up() or die:step_down())
  end)
end

peril.trait "berserk" {
  text = "Borrow a doom die for an attack; afterwards it returns a step larger.",
  kinds = sfx.CHARACTERS,
  params = { set = sfx.SET },
  check = sfx.check_set,
  before = {
    pool_ready = function(self, e)
      local roll, sizes = e.roll, {}
      if sfx.is(roll, "attack") and #peril.scene.doom > 0 and sfx.joins(self, roll) then
        for i, die in ipairs(sfx.doom_sizes()) do
          sizes[i] = tostring(die)
        end
        sfx.offer(self, e, {
          question = "berserk",
          text = "a doom die joins the attack",
          cost = peril.is(self.owner, "hero") and "it returns a step larger" or "it returns a step smaller",
          choices = sizes,
          order = sfx.ADDS,
          advice = peril.scene.doom:highest().sides < 10 or not peril.is(self.owner, "hero"),
          run = function(size)
            borrow(self, roll, peril.dice(size))
          end,
        })
      end
    end,
  },
}
