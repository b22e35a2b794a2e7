-- A new scene resets doom, and the heroes rest.

local harm = require "rules/harm"

local function rest(hero)
  if hero.stressed_out and hero.status == "out" then
    hero.stress[hero.stressed_out] = nil
  end
  for track in pairs(peril.copy(hero.stress)) do
    harm.step_back(hero, "stress", track, peril.rules.rest_steps)
  end
  for _, field in ipairs { "complications", "assets", "resources" } do
    for name in pairs(peril.copy(hero[field])) do
      hero[field][name], hero.tags[name] = nil, nil
    end
  end
  hero.status, hero.stressed_out, hero.shut_down, hero.seized = "active", nil, {}, nil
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
