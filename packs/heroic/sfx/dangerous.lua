local sfx = require "sfx"

peril.question "dangerous" (sfx.question("dangerous", { help = "It needs a power of its set in an attack's pool." }))

peril.trait "dangerous" {
  text = "In an attack, step back the largest die and add a d6; {track} stress steps up: dangerous.",
  kinds = sfx.CHARACTERS,
  params = { set = sfx.SET, track = sfx.TRACK },
  check = sfx.check_set,
  before = {
    pool_ready = function(self, e)
      local roll = e.roll
      if sfx.is(roll, "attack") and sfx.joins(self, roll) then
        sfx.offer(self, e, {
          question = "dangerous",
          text = ("a d6 joins, and %s stress steps up"):format(self.track),
          cost = "the largest die steps back",
          order = sfx.CHANGES + 1, -- after any power is doubled, so that only one die steps back
          advice = roll.effect == self.track,
          run = function()
            sfx.step_back_largest(roll)
            sfx.add(self, roll, "d6")
            sfx.step_up_effect(roll, self.track)
          end,
        })
      end
    end,
  },
}
