local hazard = require "hazards:hazard"
local turn = require "rules/turn"

local function named(...)
  local parts = {}
  for _, dice in ipairs { ... } do
    for name, die in pairs(dice) do
      table.insert(parts, name .. " " .. die)
    end
  end
  return peril.join(parts)
end

local function state(who)
  return who.status ~= "active" and who.status or who.acted and "acted" or "to act"
end

local function draw(cast, columns, row)
  local rows = {}
  for i, who in ipairs(cast) do
    rows[i] = row(who)
  end
  peril.draw_table(columns, rows)
end

local function hazard_row(h)
  local tags = hazard.yields_to(h)
  if tags then
    table.insert(tags, "stunt")
  end
  return { h, h.pool, tags and peril.join(tags), named(h.complications), named(h.assets), state(h) }
end

local function character_row(who)
  local assets = { named(who.assets, who.resources) }
  if who.kind == "hero" and who.seized then
    assets[assets[1] == "" and 1 or 2] = "seized " .. who.seized
  end
  local pp = who.kind == "hero" and who.pp
  return { who, pp, named(who.stress), named(who.trauma), named(who.complications), peril.join(assets),
    peril.join(who.shut_down), state(who) }
end

local function board()
  peril.draw_item("Doom", peril.scene.doom)
  draw(peril.in_play "hazard", { "Hazard", "Pool", "Yields to", "Complications", "Assets", "Turn" }, hazard_row)
  for _, kind in ipairs { "villain", "hero" } do
    local columns = { peril.title(kind), "PP", "Stress", "Trauma", "Complications", "Assets", "Shut down", "Turn" }
    draw(peril.all(kind), columns, character_row)
  end
end

local function anyone_can_seize()
  for _, hero in ipairs(peril.scene.openings > 0 and peril.in_play "hero" or {}) do
    if hero.pp > 0 then
      return true
    end
  end
end

local function status()
  local scene, waiting = peril.scene, turn.waiting()
  if scene.outcome ~= "playing" then
    peril.tell("The scene is %s. %s", scene.outcome, scene.next and "Type continue." or "Type scene NAME for another.")
    return
  elseif #peril.all "hero" == 0 then
    peril.tell "No heroes yet. Type add hero NAME for a sheet on paper, or list heroes for ready ones."
    return
  end
  local left = #waiting == 0 and "Everyone has acted" or "Still to act: " .. peril.join(waiting)
  local cue = #turn.waiting("hero", "villain") == 0 and " Type next." or ""
  peril.tell("Round %d, doom %s. %s.%s", scene.round, scene.doom, left, cue)
  if anyone_can_seize() then
    local count = scene.openings == 1 and "an opportunity" or scene.openings .. " opportunities"
    peril.tell("The GM has rolled %s, which a plot point can buy: seize.", count)
  end
end

peril.rule "board" { default = { board = board, status = status } }
