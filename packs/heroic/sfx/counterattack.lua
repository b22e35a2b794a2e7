local sfx = require "sfx"

peril.question "counterattack" (sfx.question("counterattack", {
  help = "It is free after holding against its own track.",
  suggest = true,
}))

peril.question "counter-step" (sfx.question("counter-step", {
  help = "It follows a free counterattack, and costs a plot point.",
}))

peril.trait "counterattack" {
  text = "After holding against {track} stress, hit back with the effect die for free. A plot point steps that "
    .. "die up: counter-step.",
  kinds = sfx.CHARACTERS,
  params = { set = sfx.SET, track = sfx.TRACK },
  check = sfx.check_set,
  before = {
    roll = function(self, e)
      local roll = e.roll
      local fits = e.reacting and roll.attack.effect == self.track and sfx.works(self, roll)
      if fits and peril.ask("counterattack", roll) then
        sfx.counter_for_free(self, roll)
      end
    end,
    reacted = function(self, e)
      local roll = e.roll
      if roll.held and roll.free_counter == self.name and sfx.purse(self) > 0 then
        sfx.offer(self, e, {
          question = "counter-step",
          text = ("the counterattack's %s steps up"):format(roll.dice[1]),
          cost = sfx.price(self),
          advice = sfx.purse(self) > 2,
          run = function()
            sfx.pay(self)
            sfx.step_up_effect(roll)
          end,
        })
      end
    end,
  },
}
