local sfx = require "sfx"

peril.question "second-wind" (sfx.question("second-wind", {
  type = "text",
  help = "It needs stress to move into doom. Name a power that is in an action's pool.",
}))

-- Of several tracks, the one with the most stress is cleared.
local function worst_track(self)
  local stress, worst = self.owner.stress, nil
  for _, track in ipairs(self.tracks) do
    if stress[track] and (not worst or stress[track] > stress[worst]) then
      worst = track
    end
  end
  return worst
end

local function gain(self)
  return self.gives == "double" and "doubles" or "steps up"
end

peril.trait "second-wind" {
  help = "Move a stress die into the doom pool, and a power steps up or doubles for this action.",
  text = function(self)
    return ("Move their %s stress die into the doom pool, and a power %s for this action."):format(
      peril.join(self.tracks, "or"), gain(self))
  end,
  kinds = sfx.CHARACTERS,
  params = {
    set = sfx.SET,
    tracks = { type = "list of word", default = { "physical" }, options = sfx.TRACKS, help = "The stress it moves." },
    gives = { default = "step", options = { "step", "double" }, help = "Whether the power steps up or doubles." },
  },
  check = sfx.check_set,
  before = {
    pool_ready = function(self, e)
      local roll = e.roll
      local track = not roll.reacting and worst_track(self)
      local die = track and self.owner.stress[track]
      if die and sfx.can_add_doom(self, die) and sfx.joins(self, roll) then
        sfx.offer(self, e, {
          question = "second-wind",
          text = ("the %s stress clears, and a power %s"):format(track, gain(self)),
          cost = (peril.is(self.owner, "hero") and "doom gains a " or "a doom ") .. die,
          choices = sfx.pooled(self, roll),
          advice = die.sides >= 10,
          run = function(power)
            sfx.add_doom(self, die)
            sfx.clear(self.owner, "stress", track)
            sfx.amplify(self, roll, power, self.gives)
          end,
        })
      end
    end,
  },
}
