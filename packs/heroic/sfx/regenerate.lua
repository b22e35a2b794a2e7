local sfx = require "sfx"

peril.trait "regenerate" {
  help = "A plot point and a turn treat one's own stress and trauma together, with no roll.",
  text = function(self)
    return ("Use a plot point and a turn to clear their own %s stress if it is no larger than %s, or else step it "
      .. "back, and to step back their trauma."):format(self.track, self.power or "the power")
  end,
  kinds = sfx.CHARACTERS,
  params = { set = sfx.SET, power = sfx.POWER, track = sfx.TRACK },
  check = sfx.check_power,
  before = {
    invoke = function(self, e)
      local owner, track = self.owner, self.track
      local stress = owner.stress[track]
      local power = (stress or owner.trauma[track]) and sfx.powers(self, self.power)[1]
      if power and not owner.acted and sfx.purse(self) > 0 and sfx.works(self) then
        sfx.offer(self, e, {
          text = ("treat their own %s stress and trauma"):format(track),
          cost = sfx.price(self) .. " and the turn",
          advice = stress and stress.sides >= 10,
          run = function()
            local die = sfx.die(self, power)
            sfx.pay(self)
            sfx.spend_turn(self)
            if owner.stress[track] then
              sfx.treat_stress(owner, track, die)
            end
            if owner.trauma[track] then
              sfx.step_back(owner, "trauma", track)
            end
          end,
        })
      end
    end,
  },
}
