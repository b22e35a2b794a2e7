local sfx = require "sfx"

local function sore_places(self)
  local owner, places = self.owner, {}
  for _, track in ipairs(self.tracks) do
    if track ~= "complication" and owner.stress[track] then
      table.insert(places, track)
    end
  end
  for name in pairs(owner.complications) do
    table.insert(places, name)
  end
  return places
end

peril.trait "sore-spot" {
  text = "Step up {tracks} stress, or a complication, that comes of {cue}, to gain a plot point.",
  kinds = sfx.CHARACTERS,
  params = {
    set = sfx.SET,
    tracks = {
      type = "list of word",
      default = { "emotional" },
      options = { "complication", unpack(sfx.TRACKS) },
      help = "The stress that it steps up.",
    },
    cue = { default = "their sore spot", help = "What must be the cause, for the table to judge." },
  },
  check = sfx.check_set,
  before = {
    invoke = function(self, e)
      sfx.offer_limit(self, e, {
        text = ("what comes of %s steps up"):format(self.cue),
        choices = sore_places(self),
        run = function(place)
          if peril.contains(self.tracks, place) and self.owner.stress[place] then
            sfx.take_stress(self, place)
          else
            sfx.complicate(self.owner, place)
          end
        end,
      })
    end,
  },
}
