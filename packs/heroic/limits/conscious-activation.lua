local sfx = require "sfx"

local function is_unconscious(self)
  local owner = self.owner
  return owner.status == "out" and owner.stressed_out ~= nil
    or owner.complications.Asleep ~= nil
    or self.track ~= nil and owner.trauma[self.track] ~= nil
end

local function update(self)
  local set, unconscious = sfx.set_of(self), is_unconscious(self)
  if unconscious and not (self.memory.down and sfx.is_shut_down(self, set)) then
    self.memory.down = true
    sfx.shut_down(self, "set", set, { "condition" })
  elseif not unconscious and self.memory.down then
    self.memory.down = nil
    sfx.restore(self, set, "condition")
  end
end

peril.trait "conscious-activation" {
  help = "The power set is shut down while its owner is stressed out or Asleep, or has trauma on a track.",
  text = function(self)
    return ("%s is shut down while they are stressed out or have the complication Asleep%s."):format(
      self.set or "The set", self.track and (", or have %s trauma"):format(self.track) or "")
  end,
  kinds = sfx.CHARACTERS,
  params = {
    set = sfx.SET,
    track = { type = "text", options = sfx.TRACKS, help = "The trauma that keeps it shut down, if any does." },
  },
  check = sfx.check_one_set,
  on = { refresh = update, add = update, round_start = update },
}
