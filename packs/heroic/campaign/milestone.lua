-- The table says when a milestone's trigger is met. The first repeats freely, the last closes the milestone once an
-- act, and any between them come once a scene.

local sheet = require "rules/sheet"
local xp = require "campaign/xp"

local UNTITLED = "their milestones" -- those of a sheet on paper, which Peril cannot tell apart

local function place_of(award)
  for i, amount in ipairs(peril.rules.milestone_xp) do
    if amount == award then
      return i
    end
  end
end

local function count_in_scene(hero, title, award)
  local met, key = peril.scene.milestones_met, ("%d %s %s"):format(hero.id, award, title)
  local milestones = title == UNTITLED and peril.rules.milestones_held or 1
  if (met[key] or 0) >= milestones * peril.rules.milestone_awards_per_scene then
    local other = #sheet.names(hero.milestones) > 1 and "; for another, add its title" or ""
    peril.refuse("%s has already had %s XP from %s in this scene%s", hero, award, title, other)
  end
  met[key] = (met[key] or 0) + 1
end

local function close(hero, title)
  if hero.closed_this_act >= peril.rules.milestones_closed_per_act then
    peril.refuse("%s has already closed a milestone in this %s", hero, peril.scene.act > 0 and "act" or "scene")
  end
  hero.closed_this_act = hero.closed_this_act + 1
  if title ~= UNTITLED then
    hero.milestones[title] = nil
    table.insert(hero.closed_milestones, title)
    peril.tell("%s is closed", title)
    peril.tip "Another may be chosen: type take milestone."
  end
end

local WHO = {
  id = "who",
  type = "entity",
  kinds = "hero",
  fallen = true,
  prompt = "Who has met a milestone's trigger?",
  check = function(hero)
    if not next(hero.milestones) and not sheet.on_paper(hero) then
      return ("%s has no milestone; type take milestone for one, or give XP with xp add"):format(hero)
    end
  end,
}

local AWARD = {
  id = "award",
  type = "int",
  prompt = "For how many XP?",
  who = "who",
  options = function()
    return peril.copy(peril.rules.milestone_xp)
  end,
}

local TITLE = {
  id = "title",
  prompt = "Which milestone?",
  who = "who",
  rest = true,
  options = function(about)
    local options = {}
    for title, triggers in pairs(about.who.milestones) do
      table.insert(options, { title, triggers[place_of(about.award)] })
    end
    return options
  end,
  suggest = function(about)
    return (next(about.who.milestones))
  end,
}

peril.command "milestone" {
  help = "Gives a hero the XP for a milestone's trigger. The 3 comes once a scene, and the 10 closes the milestone.",
  example = "milestone nell 3",
  usage = "milestone HERO 1|3|10 [TITLE]",
  player = "who",
  questions = { WHO, AWARD, TITLE },
  run = function()
    local hero, award = peril.ask "who", peril.ask "award"
    local place, title = place_of(award), next(hero.milestones) and peril.ask "title" or UNTITLED
    local trigger = hero.milestones[title] and hero.milestones[title][place]
    peril.tell("%s reaches a milestone%s", hero, trigger and (" of %s: “%s”"):format(title, trigger) or "")
    xp.earn(hero, award, title)
    if place == #peril.rules.milestone_xp then
      close(hero, title)
    elseif place > 1 then
      count_in_scene(hero, title, award)
    end
  end,
}
