-- Making threats: by hand, or on the Threat-O-matic.

local patrol = require "patrol"

local ABILITY_COLUMN = "ability"

local function all_abilities()
  local abilities = peril.copy(peril.rules.style_abilities)
  for _, ability in ipairs(peril.rules.role_abilities) do
    table.insert(abilities, ability)
  end
  return abilities
end

local function roll_abilities(o_matic, source)
  local entry = o_matic:read(o_matic:throw(source), ABILITY_COLUMN)
  local count = entry and tonumber(entry:match "^any (%d+)$")
  if not count then
    return { entry }
  end
  local left, picked = all_abilities(), {}
  for i = 1, math.min(count, #left) do
    picked[i] = table.remove(left, math.random(#left))
  end
  return picked
end

-- Rolls a threat, with every name that the same dice could have given it.
local function roll_threat()
  local o_matic = peril.table "threat-o-matic"
  local words, names = {}, { "" }
  for _, column in ipairs(o_matic:columns()) do
    if column ~= ABILITY_COLUMN then
      local number, longer = o_matic:throw(column), {}
      words[#words + 1] = o_matic:read(number, column)
      for _, name in ipairs(names) do
        for _, word in ipairs(o_matic:entries(number, column)) do
          table.insert(longer, name == "" and word or name .. " " .. word)
        end
      end
      names = #longer > 0 and longer or names
    end
  end
  return {
    name = table.concat(words, " "),
    names = names,
    strength = roll_abilities(o_matic, "strength"),
    weakness = roll_abilities(o_matic, "weakness"),
  }
end

local function listed(abilities)
  return #abilities > 0 and peril.join(abilities, "and"):lower() or "none"
end

local function ability_question(id, prompt, help)
  return {
    id = id,
    type = "list of text",
    prompt = prompt,
    help = help,
    options = { "rules.style_abilities", "rules.role_abilities" },
    gm = true,
    optional = true,
    suggest = function(threat)
      return threat[id]
    end,
  }
end

peril.maker "threat" {
  help = "Adds a threat. With no name, the Threat-O-matic makes one.",
  usage = "add threat [NAME] [strength=ABILITIES] [weakness=ABILITIES] [countdown=N]",
  example = 'add threat "Moon Kraken" strength=power weakness=science countdown=3',
  questions = {
    { id = "name", prompt = "What is the threat called? Leave it blank to roll one.", gm = true, suggest = false },
    ability_question("strength", "What is it strong against?", "Against these, each 1 scores one more danger."),
    ability_question("weakness", "What is it weak to?", "With these, each top face scores one more hit."),
    {
      id = "countdown",
      type = "int",
      prompt = "How many rounds until it gets what it wants?",
      help = "It drops by 1 when a round ends, and at 0 the meter jumps.",
      min = 1,
      max = "rules.countdown_max",
      gm = true,
      optional = true,
      suggest = false,
    },
    {
      id = "called",
      prompt = "Which of the rolled names?",
      options = function(threat)
        return threat.names
      end,
      gm = true,
      optional = true,
      suggest = function(threat)
        return threat.names[1] and threat.name
      end,
      open = true,
    },
  },
  run = function()
    local name = peril.ask "name"
    local threat = name and { name = name, names = { name }, strength = {}, weakness = {} } or roll_threat()
    local prompt = ("%s: strength %s, weakness %s. Change anything?")
      :format(threat.name, listed(threat.strength), listed(threat.weakness))
    peril.menu(prompt, { "strength", "weakness", "countdown", not name and "called" or nil }, threat)
    return {
      name = peril.ask("called", threat),
      strength = peril.ask("strength", threat),
      weakness = peril.ask("weakness", threat),
      countdown = peril.ask("countdown", threat),
    }
  end,
}

peril.command "start" {
  help = "Rolls threats until the scene has its starting number: more than there are heroes.",
  example = "start",
  run = function()
    patrol.require_playing()
    local rules, heroes = peril.rules, #peril.all "hero"
    if heroes == 0 then
      peril.refuse("the number of threats depends on the heroes; make them first, with add hero")
    end
    local present = #peril.in_play "threat" + rules.hazard_threats * #peril.in_play "hazard"
    local missing = heroes + rules.extra_threats - present
    if missing <= 0 then
      peril.tell("The scene has all its starting threats")
    end
    for _ = 1, missing do
      peril.run "add threat"
    end
  end,
}
