-- Trauma is recovered only in a transition scene, against doom plus its die.

local harm = require "rules/harm"
local ladder = require "rules/ladder"

local BARRED = "trauma is recovered only in a transition scene; start one with scene transition"

local function resolve(patient, track, effects, won)
  if not won then
    peril.because "a failed recovery"
    return harm.trauma(patient, track, ladder.bottom()) -- a die that is no larger steps it up
  end
  local die = patient.trauma[track]
  if effects[1] and effects[1].die >= die then
    harm.step_back(patient, "trauma", track)
  else
    peril.tell("It takes an effect of %s to step back %s's %s trauma, which stays", die, patient, track)
  end
end

peril.rule "trauma-recovery" {
  before = {
    ailments = function(_, e)
      local patient = e.patient
      for track, die in pairs(patient.trauma) do
        table.insert(e.list, {
          name = track .. "-trauma",
          die = die,
          barred = not peril.scene.transition and BARRED or nil,
          resolve = function(effects, won)
            resolve(patient, track, effects, won)
          end,
        })
      end
    end,
  },
}
