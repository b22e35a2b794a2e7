-- What a new scene does to doom and to the heroes. Outside an act each scene stands alone. Within one, doom carries
-- over, and heroes rest only in a transition scene.

local harm = require "rules/harm"
local ladder = require "rules/ladder"
local shutdown = require "rules/shutdown"
local unlockables = require "campaign/unlockables"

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
end

local function carry_over(hero, rests)
  local scene = peril.scene
  harm.clear_scene(hero)
  if rests then
    rest(hero)
  end
  if hero.status == "out" and hero.stressed_out and hero.stress[hero.stressed_out] == ladder.top() then
    peril.tell("%s is still stressed out, until a transition scene", hero)
  else
    hero.status, hero.stressed_out = "active", nil
  end
  if scene.act == 0 then
    hero.closed_this_act = 0
    shutdown.finish(hero, "act")
  elseif scene.transition then
    shutdown.finish(hero, "transition")
  end
  shutdown.refresh(hero)
end

local function start_scene()
  local scene = peril.scene
  local just_rested = scene.transition
  scene.transition = #peril.traits(scene, "transition") > 0
  if scene.act == 0 then
    peril.because "a new scene, outside any act"
    scene.doom = peril.rules.starting_doom
  end
  peril.because(scene.transition and "rest" or "a new scene")
  unlockables.start_scene()
  for _, hero in ipairs(peril.all "hero") do
    if hero.lost_for_good then
      peril.remove(hero)
    else
      carry_over(hero, scene.transition or scene.act == 0 and not just_rested)
    end
  end
end

peril.rule "rest" { default = { scene_start = start_scene } }
