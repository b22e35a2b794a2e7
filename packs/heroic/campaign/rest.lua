-- A new scene resets doom, and the heroes rest.

local harm = require "rules/harm"
local shutdown = require "rules/shutdown"

local function rest(hero)
  if hero.stressed_out and hero.status == "out" then
    hero.stress[hero.stressed_out] = nil
  end
  for track in pairs(peril.copy(hero.stress)) do
    harm.step_back(hero, "stress", track, peril.rules.rest_steps)
  end
  for name in pairs(peril.copy(hero.resources)) do
    harm.clear(hero, "resources", name)
  end
  harm.clear_scene(hero)
  hero.status, hero.stressed_out = "active", nil
  shutdown.finish(hero, "act")
end

peril.rule "rest" {
  default = {
    scene_start = function()
      peril.because "a new scene"
      peril.scene.doom = peril.rules.starting_doom
      for _, hero in ipairs(peril.all "hero") do
        rest(hero)
      end
    end,
  },
}
