-- The board: doom, the hazards, the villains and the heroes.

local hazard = require "hazards:hazard"
local mobs = require "rules/mobs"
local shutdown = require "rules/shutdown"
local text = require "display/text"

local function state(who)
  return who.status ~= "active" and who.status or who.acted and "acted" or "to act"
end

local function draw_hazards()
  local rows = {}
  for i, h in ipairs(peril.in_play "hazard") do
    local tags = hazard.yields_to(h)
    local ways = tags and peril.join { peril.join(tags), "stunt" }:gsub("^, ", "")
    rows[i] = { h, h.pool, ways or "", text.named(h.complications), text.named(h.assets), state(h) }
  end
  peril.draw_table({ "Hazard", "Pool", "Yields to", "Complications", "Assets", "Turn" }, rows)
end

local function shut_down(who)
  local names = {}
  for _, change in ipairs(shutdown.list(who)) do
    if change.sort ~= "die" and not peril.contains(names, change.name) then
      table.insert(names, change.name)
    end
  end
  return peril.join(names)
end

local function cells_of(who)
  local assets = text.saved(who)
  if next(who.assets) or next(who.resources) then
    table.insert(assets, 1, text.named(who.assets, who.resources))
  end
  local e = { target = who, cells = {} }
  e.cells.Dice = mobs.dice(who) or ""
  e.cells.PP = peril.is(who, "hero") and who.pp or ""
  e.cells.Stress, e.cells.Trauma = text.named(who.stress), text.named(who.trauma)
  e.cells.Complications, e.cells.Assets = text.named(who.complications), peril.join(assets)
  e.cells["Shut down"] = shut_down(who)
  e.cells.Turn = state(who)
  peril.emit("board_row", e)
  return e.cells
end

local function draw_characters(title, cast)
  local columns = { title, "Dice", "PP", "Stress", "Trauma", "Complications", "Assets", "Shut down" }
  local all, rows = {}, {}
  for i, who in ipairs(cast) do
    all[i] = cells_of(who)
    for column in pairs(all[i]) do
      if column ~= "Turn" and not peril.contains(columns, column) then
        table.insert(columns, column)
      end
    end
  end
  table.insert(columns, "Turn")
  for i, who in ipairs(cast) do
    rows[i] = { who }
    for c = 2, #columns do
      rows[i][c] = all[i][columns[c]] or ""
    end
  end
  peril.draw_table(columns, rows)
end

local function bystanders()
  local list = {}
  for _, who in ipairs(peril.all "character") do
    if not peril.is(who, "hero") and not peril.is(who, "villain") then
      table.insert(list, who)
    end
  end
  return list
end

peril.rule "board" {
  default = {
    board = function()
      peril.draw_item("Doom", peril.scene.doom)
      if #peril.scene.distinctions > 0 then
        peril.draw_item("Scene distinctions", peril.join(peril.scene.distinctions))
      end
      draw_hazards()
      draw_characters("Villain", peril.all "villain")
      draw_characters("Bystander", bystanders())
      draw_characters("Hero", peril.all "hero")
    end,
  },
}
