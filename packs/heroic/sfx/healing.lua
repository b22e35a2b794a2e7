local sfx = require "sfx"

peril.question "healing" (sfx.question("healing", { help = "It is for helping another recover.", suggest = true }))

peril.question "treat" {
  prompt = "Treat the stress or the trauma?",
  who = "actor",
  options = function(about)
    return about.fields
  end,
  suggest = function(about)
    return about.fields[1]
  end,
}

local function treatable(self, patient)
  local fields = {}
  for _, field in ipairs { "stress", "trauma" } do
    if patient[field][self.track] then
      table.insert(fields, field)
    end
  end
  return fields
end

local function treat(self, patient, power)
  local field = peril.ask("treat", { actor = self.owner, fields = treatable(self, patient) })
  sfx.pay(self)
  sfx.spend_turn(self)
  if field == "trauma" then
    sfx.step_back(patient, "trauma", self.track)
  elseif patient.stress[self.track] then
    sfx.treat_stress(patient, self.track, sfx.die(self, power))
  end
end

local function offer_treatment(self, e, power)
  local owner, names, urgent = self.owner, {}, nil
  for _, patient in ipairs(peril.in_play "character") do
    local stress = patient.stress[self.track]
    if #treatable(self, patient) > 0 then
      table.insert(names, patient.name)
    end
    if stress and stress.sides >= 10 and peril.is(patient, "hero") == peril.is(owner, "hero") then
      urgent = patient.name
    end
  end
  if #names > 0 then
    sfx.offer(self, e, {
      text = ("treat %s stress or trauma with %s"):format(self.track, power),
      cost = sfx.price(self) .. " and the turn",
      choices = names,
      advice = urgent,
      run = function(name)
        treat(self, peril.find(name, true), power)
      end,
    })
  end
end

peril.trait "healing" {
  help = "A power joins free when helping another recover. A plot point and a turn treat anyone with no roll.",
  text = function(self)
    return ("%s joins free when helping another recover. Or use a plot point and a turn, with no roll, to clear "
      .. "anyone's %s stress that is no larger, or step back larger stress or trauma."):format(
      self.power or "A power", self.track)
  end,
  kinds = sfx.CHARACTERS,
  params = { set = sfx.SET, power = sfx.POWER, track = sfx.TRACK },
  check = sfx.check_power,
  priority = 2, -- its power joins first, so that other SFX of its set find it in the pool
  before = {
    roll = function(self, e)
      local roll = e.roll
      local power = roll.patient and roll.patient ~= self.owner and sfx.powers(self, self.power)[1]
      if not (power and sfx.works(self, roll) and peril.ask("healing", roll)) then
        return
      elseif sfx.pool_die(self, roll, power) then
        sfx.make_free(self, roll, power)
      else
        sfx.add_power(self, roll, power)
      end
    end,
    invoke = function(self, e)
      local power = not self.owner.acted and sfx.purse(self) > 0 and sfx.powers(self, self.power)[1]
      if power and sfx.works(self) then
        offer_treatment(self, e, power)
      end
    end,
  },
}
