-- What the table sees, in the terminal and in a browser.

local rules = require "rules"

local function board()
  peril.draw_bar("Torches", peril.scene.torches, peril.rules.starting_torches)
  local heroes, obstacles = {}, {}
  for i, hero in ipairs(peril.all "hero") do
    heroes[i] = { hero, hero.skill, hero.harm, hero.status ~= "active" and hero.status or hero.acted and "acted" }
  end
  for i, obstacle in ipairs(peril.in_play "obstacle") do
    obstacles[i] = { obstacle, obstacle.strength }
  end
  peril.draw_table({ "Hero", "Skill", "Harm", "" }, heroes)
  peril.draw_table({ "Obstacle", "Strength" }, obstacles)
end

local function status(_, e)
  if peril.scene.outcome ~= "playing" then
    return
  end
  local waiting = rules.waiting()
  e.awaited = waiting -- their players are told that it is their turn
  if #waiting > 0 then
    peril.tell("Torches %d. To act: %s", peril.scene.torches, peril.join(waiting))
  else
    peril.tell("Torches %d. The GM ends the round with next", peril.scene.torches)
  end
end

peril.rule "board" { default = { board = board, status = status } }
