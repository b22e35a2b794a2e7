-- What a hero's milestones must be, and taking a new one.

local sheet = require "rules/sheet"

local function problem(hero)
  local titles, awards = sheet.names(hero.milestones), peril.copy(peril.rules.milestone_xp)
  if #titles > peril.rules.milestones_held then
    return ("%s has %d milestones, and may have %d; drop one, or change the setting milestones_held"):format(
      hero, #titles, peril.rules.milestones_held)
  end
  for _, title in ipairs(titles) do
    if #hero.milestones[title] ~= #awards then
      return ("%s's milestone %s needs %d triggers, for %s XP in that order, but has %d"):format(
        hero, title, #awards, peril.join(awards, "and"), #hero.milestones[title])
    end
  end
end

local function check(hero)
  local found = peril.is(hero, "hero") and next(hero.milestones) and problem(hero)
  if found then
    peril.refuse("%s", found)
  end
end

peril.rule "milestones" {
  before = {
    add = function(_, e)
      check(e.target)
    end,
  },
}

local function open_to(about)
  local hero, titles = about.hero, {}
  for title in pairs(peril.rules.story_milestones) do
    if not hero.milestones[title] and not peril.contains(hero.closed_milestones, title) then
      table.insert(titles, title)
    end
  end
  return titles
end

peril.question "trigger" {
  prompt = function(about)
    return ("%d XP when…?"):format(about.award)
  end,
  who = "hero",
}

local function triggers_of(hero, title)
  local triggers = peril.rules.story_milestones[title] or peril.ask("triggers", { hero = hero })
  if triggers and #triggers > 0 then
    return peril.copy(triggers)
  end
  triggers = {}
  for i, award in ipairs(peril.rules.milestone_xp) do
    triggers[i] = peril.ask("trigger", { hero = hero, award = award })
  end
  return triggers
end

peril.command "take milestone" {
  help = "Gives a hero who has room for it another milestone: one of the story's, or one of their own.",
  example = 'take milestone nell Homesick "she writes home" "she turns down a posting" "she goes back, or sells up"',
  usage = 'take milestone HERO TITLE ["FOR 1" "FOR 3" "FOR 10"]',
  player = "hero",
  questions = {
    { id = "hero", type = "entity", kinds = "hero", fallen = true, prompt = "Who takes it?" },
    { id = "title", prompt = "What is it called?", who = "hero", options = open_to, open = true },
    { id = "triggers", type = "list of text", prompt = "Its triggers?", rest = true, optional = true, suggest = {} },
  },
  run = function()
    local hero = peril.ask "hero"
    if #sheet.names(hero.milestones) >= peril.rules.milestones_held then
      peril.refuse("%s has no room for another milestone until one is closed", hero)
    end
    local typed = peril.ask "title"
    local title = not peril.given "triggers" and peril.match(typed, open_to { hero = hero }) or typed
    if peril.contains(sheet.names(hero.milestones), title) or peril.contains(hero.closed_milestones, title) then
      peril.refuse("%s has already taken %s; give this one another title", hero, title)
    end
    hero.milestones[title] = triggers_of(hero, title)
    check(hero)
    peril.tell("%s takes the milestone %s", hero, title)
  end,
}
