local action = require "rules/action"
local against_doom = require "rules/against-doom"
local harm = require "rules/harm"
local notation = require "rules/notation"
local points = require "rules/points"
local sheet = require "rules/sheet"

-- An effect at least as large clears stress or a complication, and a smaller one steps it back.
local function ailment(patient, field, name)
  local function resolve(effects)
    for _, effect in ipairs(effects) do
      local die = patient[field][name]
      if die and effect.die >= die then
        harm.clear(patient, field, name)
      elseif die then
        harm.step_back(patient, field, name)
      end
    end
  end
  return { name = name, die = patient[field][name], resolve = resolve }
end

-- What someone could recover from, the largest first.
local function ailments(patient)
  local e = { patient = patient, list = {} }
  for _, field in ipairs { "stress", "complications" } do
    for name in pairs(patient[field]) do
      table.insert(e.list, ailment(patient, field, name))
    end
  end
  peril.emit("ailments", e)
  table.sort(e.list, function(a, b)
    return a.die > b.die
  end)
  return e.list
end

-- Whether someone has nothing to recover from, and could tend an ally who has.
local function can_only_tend(actor)
  if #ailments(actor) > 0 then
    return false
  end
  for _, ally in ipairs(peril.in_play(peril.is(actor, "hero") and "hero" or "villain")) do
    if #ailments(ally) > 0 then
      return true
    end
  end
  return false
end

-- The plain words may name an ally, and then what ails them, before the pool.
local function read_words(side)
  local words = peril.ask("what", side) or {}
  side.must_name = #words == 0 and peril.attended() and can_only_tend(side.actor)
  side.patient = peril.ask("whom", side)
  local named = not side.patient and words[1] and peril.find(words[1])
  if named and peril.is(named, "character") then
    side.patient = named
    table.remove(words, 1)
  end
  side.patient = side.patient or side.actor
  local all, names = ailments(side.patient), {}
  side.ailments = {}
  for i, found in ipairs(all) do
    names[i] = found.name
    if not found.barred then
      table.insert(side.ailments, found)
    end
  end
  local name = words[1] and not notation.dice(words[1]) and peril.match(words[1], names)
  for _, found in ipairs(all) do
    if found.barred and (found.name == name or #side.ailments == 0) then
      peril.refuse("%s", found.barred)
    end
  end
  if side.patient.status ~= "active" then
    peril.refuse("%s is out, and recovers only between scenes", side.patient)
  elseif #side.ailments == 0 then
    peril.refuse("%s has nothing to recover from here; a hurt ally can be tended instead", side.patient)
  end
  if name then
    table.remove(words, 1)
  end
  side.words = #words > 0 and words or nil
  return name
end

local function lendable(side)
  local options = {}
  for _, trait in ipairs(sheet.printed(side.lender)) do
    if trait.sort ~= "affiliation" and not peril.contains(side.lender.shut_down, trait.name) then
      table.insert(options, { trait.name, tostring(trait.die), trait = trait })
    end
  end
  return options
end

local LENDER = {
  id = "lender",
  type = "entity",
  kinds = "character",
  prompt = "Who lends a die?",
  brief = "Pay an ally a plot point to lend a trait's die",
  who = "actor",
  optional = true,
  none = "nobody",
  check = function(lender, side)
    if lender == side.actor or peril.is(lender, "hero") ~= peril.is(side.actor, "hero") then
      return ("%s is not an ally of %s"):format(lender, side.actor)
    elseif sheet.on_paper(lender) then
      return ("%s's sheet is on paper; add the die to the pool, and move the plot point with pp"):format(lender)
    end
    return points.lack(side.actor, "a lent die")
  end,
  suggest = false,
}

local LENT = { id = "lent", prompt = "Which trait fits?", who = "actor", options = lendable }

local function borrow(side)
  side.lender = peril.ask("lender", side)
  if not side.lender then
    return
  end
  local name = peril.ask("lent", side)
  for _, option in ipairs(lendable(side)) do
    if option[1] == name then
      side.hand:add(option.trait.die, ("%s's %s"):format(side.lender, name), "borrowed")
    end
  end
  points.pay(side.actor, "a lent die")
  if peril.is(side.lender, "hero") then
    points.earn(side.lender, "a lent die")
  end
end

peril.command "recover" {
  main = true,
  help = "Eases stress, trauma or a complication. The roll is against the doom pool plus that die.",
  example = "recover gus nell mental",
  usage = "recover WHO [WHOM] [TRACK-OR-COMPLICATION] [TRAITS-OR-DICE…] [lender=ALLY lent=TRAIT]",
  player = "who",
  questions = against_doom.questions(
    "who",
    { id = "what", type = "list of text", prompt = "How?", who = "actor", rest = true, optional = true, suggest = {} },
    {
      id = "from",
      prompt = "Recover from what?",
      help = "On a win, an effect die at least as large clears stress, and a smaller one steps it back.",
      who = "actor",
      options = function(side)
        local options = {}
        for i, found in ipairs(side.ailments) do
          options[i] = { found.name, tostring(found.die) }
        end
        return options
      end,
      suggest = function(side)
        return side.ailments[1].name
      end,
    },
    "pool",
    {
      id = "whom",
      type = "entity",
      kinds = "character",
      prompt = "Who recovers?",
      who = "actor",
      optional = true,
      suggest = function(side)
        if not side.must_name then
          return false
        end
      end,
    },
    LENDER, LENT
  ),
  run = against_doom.as_turn(function(side)
    local name = read_words(side) or peril.ask("from", side)
    local title = side.patient == side.actor and "recovers" or "tends " .. side.patient.name
    for _, found in ipairs(side.ailments) do
      if found.name == name then
        action.prepare(side, { "lender" })
        borrow(side)
        return found.resolve(against_doom.contest(side, title, found.die, name))
      end
    end
  end, "recover"),
}
