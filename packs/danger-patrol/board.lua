-- The board, and the line that says whose turn it is.

local hazard = require "hazards:hazard"
local patrol = require "patrol"

local function dice(count, die)
  return count > 0 and count .. die
end

local function draw(kind, columns, row)
  local rows = {}
  for _, entity in ipairs(kind == "hero" and peril.all(kind) or peril.in_play(kind)) do
    rows[#rows + 1] = row(entity)
  end
  peril.draw_table(columns, rows)
end

local function threat_row(threat)
  return {
    threat,
    peril.join(threat.strength),
    peril.join(threat.weakness),
    dice(threat.bonus_dice, peril.rules.bonus_die),
    threat.countdown == 0 and "done" or threat.countdown,
  }
end

local function hazard_row(h)
  local tags = hazard.yields_to(h)
  if tags then
    table.insert(tags, "stunt")
  end
  return { h, h.pool, tags and peril.join(tags), peril.join(h.strength), peril.join(h.weakness) }
end

local function complication_row(complication)
  return { complication, dice(complication.threat_dice, peril.rules.threat_die), complication.hero }
end

local function other_row(target)
  return patrol.kind_of(target) == "other" and { target } or nil
end

-- A card is shown as its levels, under the first three letters (not bytes) of each ability.
local function card_heading(abilities)
  local heads = {}
  for i, ability in ipairs(abilities) do
    heads[i] = peril.title(ability):match "^.[\128-\191]*.?[\128-\191]*.?[\128-\191]*"
  end
  return table.concat(heads, " ")
end

local function card(hero, abilities)
  local levels = {}
  for i, ability in ipairs(abilities) do
    levels[i] = ("%-3d"):format(hero.abilities[ability] or 0)
  end
  return (table.concat(levels, " "):gsub(" +$", ""))
end

local function hero_row(hero)
  local rules = peril.rules
  return {
    hero,
    card(hero, rules.style_abilities),
    card(hero, rules.role_abilities),
    dice(hero.bonus_dice, rules.bonus_die) or "none",
    dice(hero.threat_dice, rules.threat_die),
    hero.status ~= "active" and hero.status or hero.acted and "acted" or "to act",
  }
end

local function board()
  local rules = peril.rules
  peril.draw_bar("Danger", peril.scene.meter, rules.meter_limit)
  draw("threat", { "Threat", "Strength", "Weakness", "Bonus", "Countdown" }, threat_row)
  draw("hazard", { "Hazard", "Pool", "Stressed by", "Strength", "Weakness" }, hazard_row)
  draw("complication", { "Complication", "Threat", "On" }, complication_row)
  draw("target", { "Other target" }, other_row)
  local style, role = card_heading(rules.style_abilities), card_heading(rules.role_abilities)
  draw("hero", { "Hero", style, role, "Bonus", "Threat", "Turn" }, hero_row)
end

local function status(_, e)
  local scene, waiting = peril.scene, patrol.waiting()
  local where = ("Round %d, danger %d/%d."):format(scene.round, scene.meter, peril.rules.meter_limit)
  if scene.outcome ~= "playing" then
    peril.tell("The scene is %s.", scene.outcome)
    peril.tip(scene.next and "Type continue." or "Start another with scene NAME.")
  elseif #peril.all "hero" == 0 then
    peril.tell "No heroes yet."
    peril.tip "Make one with add hero, or roll one with add hero random."
  elseif #peril.all("threat", "hazard") == 0 then
    peril.tell "No threats yet."
    peril.tip "Add more heroes, or type start."
  elseif #waiting == 0 then
    peril.tell("%s Everyone has acted.", where)
    peril.tip "Type next."
  else
    e.awaited = waiting
    peril.tell("%s Still to act: %s.", where, peril.join(waiting))
  end
end

peril.rule "board" { default = { board = board, status = status } }
