-- Give this to the scene to learn which shared events a command emits, and whom they are about.

local SUBJECTS = {
  turn_start = "actor",
  turn_end = "actor",
  intend = "actor",
  hazard_roll = "actor",
  effects = "actor",
  inflict = "target",
  worsen = "target",
  cure = "target",
  declare = "target",
  stress = "target",
  spread = "target",
}

local hooks = {}
for event, subject in pairs(SUBJECTS) do
  hooks["hazards:" .. event] = function(self, e)
    self.memory[event] = e[subject].name
  end
end

peril.trait "listener" {
  text = "It remembers whom each shared event was last about.",
  on = hooks,
}
