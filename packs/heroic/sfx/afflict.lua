local sfx = require "sfx"

peril.question "afflict" (sfx.question("afflict", { help = "It needs its own kind of effect.", suggest = true }))

-- A kind is a track, "complication" for any, a tag, or a word in the complication's name.
local function fits(self, roll)
  local kind = self.kind
  if roll.effect ~= "complication" or kind == "complication" then
    return kind ~= nil and peril.same(kind, roll.effect)
  elseif not kind then
    return peril.same(roll.name, self.complication)
  end
  return sfx.tagged(roll, { kind }) or peril.match(kind, { roll.name }) ~= nil
end

local function describe(self)
  local kind = self.kind
  if not kind then
    return "the complication " .. self.complication
  elseif peril.contains(sfx.TRACKS, kind) then
    return kind .. " stress"
  end
  return kind == "complication" and "any complication" or ("a complication named or tagged %s"):format(kind)
end

peril.trait "afflict" {
  help = "To inflict one kind of complication or stress, add a d6 and step the effect up.",
  text = function(self)
    return ("To inflict %s, add a %s and step the effect up."):format(describe(self), self.die)
  end,
  kinds = sfx.CHARACTERS,
  params = {
    set = sfx.SET,
    kind = { type = "text", help = 'A complication\'s name, a tag, "complication" for any, or a stress track.' },
    complication = { default = "Afflicted", help = "With no kind, the one complication that it is for." },
    die = { type = "die", ladder = true, default = "d6", help = "What it adds." },
  },
  check = sfx.check_set,
  priority = 1,
  before = {
    roll = function(self, e)
      local roll = e.roll
      if sfx.is(roll, "attack") and fits(self, roll) and sfx.joins(self, roll) and peril.ask("afflict", roll) then
        sfx.add(self, roll, self.die)
        sfx.step_up_effect(roll, roll.effect)
      end
    end,
  },
}
