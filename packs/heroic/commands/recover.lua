local against_doom = require "rules/against-doom"
local harm = require "rules/harm"
local notation = require "rules/notation"

-- Stress and complications as options, the largest first.
local function ailments(side)
  local options = {}
  for _, field in ipairs { "stress", "complications" } do
    for name, die in pairs(side.patient[field]) do
      local place = #options + 1
      while place > 1 and die > options[place - 1].die do
        place = place - 1
      end
      table.insert(options, place, { name, tostring(die), die = die })
    end
  end
  return options
end

-- The plain words may name an ally, and then what ails them, before the pool. It returns the ailment, if named.
local function read_words(side)
  local words = peril.ask "what"
  local named = words[1] and peril.find(words[1])
  if named and named.kind ~= "hazard" and not peril.given "whom" then
    side.patient = named
    table.remove(words, 1)
  else
    side.patient = peril.ask("whom", side) or side.actor
  end
  local names = {}
  for i, option in ipairs(ailments(side)) do
    names[i] = option[1]
  end
  if side.patient.status ~= "active" then
    peril.refuse("%s is out, and recovers only between scenes", side.patient)
  elseif #names == 0 then
    peril.refuse("%s has no stress or complication to recover from; to tend an ally, name them next", side.patient)
  end
  local ailment = words[1] and not notation.dice(words[1]) and not peril.given "from" and peril.match(words[1], names)
  if ailment then
    table.remove(words, 1)
  end
  side.words = #words > 0 and words or nil
  return ailment
end

peril.command "recover" {
  help = "Rolls against the doom pool plus a stress or complication die, to clear it or step it back.",
  example = "recover doc nell fever",
  usage = "recover WHO [WHOM] [TRACK-OR-COMPLICATION] [TRAITS-OR-DICE…]",
  questions = {
    "who",
    { id = "what", type = "list of text", prompt = "How?", rest = true, optional = true, suggest = {} },
    {
      id = "from",
      prompt = "Recover from what?",
      help = "On a win, an effect die at least as large clears it, and a smaller one steps it back.",
      who = "actor",
      options = ailments,
      suggest = function(side)
        return ailments(side)[1][1]
      end,
    },
    "pool",
    {
      id = "whom",
      type = "entity",
      kinds = { "hero", "villain" },
      prompt = "Who recovers?",
      optional = true,
      suggest = false,
    },
    "stunt", "keep", "extra-total", "extra-effects", "opportunity",
  },
  run = against_doom.as_turn(function(side)
    local name = read_words(side) or peril.ask("from", side)
    local patient = side.patient
    local field = peril.contains(harm.TRACKS, name) and patient.stress[name] and "stress" or "complications"
    local title = patient == side.actor and "recovers" or "tends " .. patient.name
    for _, effect in ipairs(against_doom.roll(side, title, patient[field][name], name)) do
      local die = patient[field][name]
      if die and effect.die >= die then
        patient[field][name] = nil
      elseif die then
        harm.step_back(patient, field, name)
      end
    end
  end),
}
