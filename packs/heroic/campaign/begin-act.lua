local harm = require "rules/harm"
local sheet = require "rules/sheet"
local shutdown = require "rules/shutdown"
local unlockables = require "campaign/unlockables"

peril.event "act_start" {
  help = "An act begins: doom is reset, and the heroes' trauma steps back.",
  fields = {
    act = { type = "int", help = "its number" },
    doom = { type = "dice", help = "the doom pool that it starts with" },
  },
}

local function danger_options()
  local options = {}
  for reach, count in pairs(peril.rules.act_doom_count) do
    table.insert(options, { reach, count .. " doom dice" })
  end
  for stakes, die in pairs(peril.rules.act_doom_die) do
    table.insert(options, { stakes, ("stakes: each is a %s"):format(die) })
  end
  return options
end

-- The value for the one word that names a key of a setting or, with no such word, the setting's first.
local function chosen(setting, words)
  local named = {}
  for _, word in ipairs(words) do
    if setting[word] then
      table.insert(named, word)
    end
  end
  if #named > 1 then
    peril.refuse("an act cannot be both %s; choose one", peril.join(named, "and"))
  end
  return setting[named[1] or sheet.names(setting)[1]]
end

local function renew(hero)
  for track in pairs(peril.copy(hero.trauma)) do
    harm.step_back(hero, "trauma", track, peril.rules.act_trauma_steps)
  end
  if hero.pp == 0 then
    hero.pp = peril.rules.act_pp
  end
  shutdown.finish(hero, "act")
  shutdown.refresh(hero)
end

local function start_act(e)
  local scene = peril.scene
  peril.tell("Act %d begins.", e.act)
  peril.because "a new act"
  if scene.act > 0 then
    unlockables.end_act()
  end
  scene.act, scene.doom = e.act, e.doom
  for _, hero in ipairs(peril.all "hero") do
    hero.closed_this_act = 0
    if not hero.lost_for_good then
      renew(hero)
    end
  end
  for _, hero in ipairs(peril.away()) do
    hero.closed_this_act = 0
  end
end

peril.command "begin act" {
  help = "Starts the next act, and resets doom. Within an act, doom carries from scene to scene, and heroes rest only "
    .. "in a transition scene.",
  example = "begin act global high",
  usage = "begin act [global|cosmic] [high|catastrophic]",
  questions = {
    {
      id = "danger",
      type = "list of text",
      prompt = "How far does the danger reach, and what are the stakes?",
      gm = true,
      rest = true,
      optional = true,
      options = danger_options,
      suggest = {},
    },
  },
  run = function()
    local words, rules = peril.ask "danger" or {}, peril.rules
    local doom = peril.dice(chosen(rules.act_doom_count, words), chosen(rules.act_doom_die, words).sides)
    peril.emit("act_start", { act = peril.scene.act + 1, doom = doom }, start_act)
  end,
}
