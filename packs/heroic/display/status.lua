-- The line above the prompt: whose turn it is, and what can be bought.

local turn = require "rules/turn"

local function anyone_can_seize()
  for _, hero in ipairs(peril.scene.openings > 0 and peril.in_play "hero" or {}) do
    if hero.pp > 0 then
      return true
    end
  end
end

local function status(_, e)
  local scene, waiting = peril.scene, turn.waiting()
  if scene.outcome ~= "playing" then
    peril.tell("The scene is %s.", scene.outcome)
    peril.tip(scene.next and "Type continue." or "Type scene NAME for another.")
    return
  elseif #peril.all "hero" == 0 then
    peril.tell "No heroes yet."
    peril.tip "Type add hero NAME for a sheet on paper, or list heroes for ready ones."
    return
  end
  e.awaited = waiting
  local left = #waiting == 0 and "Everyone has acted" or "Still to act: " .. peril.join(waiting)
  peril.tell("Round %d, doom %s. %s.", scene.round, scene.doom, left)
  if #turn.waiting "character" == 0 then
    peril.tip "Type next."
  end
  if anyone_can_seize() then
    local count = scene.openings == 1 and "an opportunity" or scene.openings .. " opportunities"
    peril.tell("The GM has rolled %s, which a plot point can seize.", count)
  end
end

peril.rule "status" { default = { status = status } }
