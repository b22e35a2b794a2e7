-- The choices in a move. Each is asked about the answers so far.

local hazard = require "hazards:hazard"
local patrol = require "patrol"

local rules = peril.rules

peril.question "hero" {
  type = "entity",
  kinds = "hero",
  prompt = "Who acts?",
  help = "Each hero acts once a round, in any order.",
  unless = { acted = "has already acted this round; next ends it" },
  group = "who",
}

local function describe(target)
  local kind, parts = patrol.kind_of(target), {}
  if kind == "hazard" then
    parts[1] = "a hazard of " .. target.pool
  elseif kind == "complication" then
    parts[1] = target.hero and "a complication on " .. target.hero.name or "a complication"
  elseif kind == "threat" and target.bonus_dice > 0 then
    parts[1] = "adds " .. target.bonus_dice .. rules.bonus_die .. " from earlier hits"
  end
  if patrol.has_abilities(target) and #target.weakness > 0 then
    table.insert(parts, "weak to " .. peril.join(target.weakness, "and"))
  end
  return peril.join(parts)
end

peril.question "target" {
  type = "entity",
  kinds = "target",
  prompt = "Against what?",
  help = "Enough hits in one roll defeat a threat or a complication. Fewer stay on a threat for the next attacker.",
  who = "hero",
  label = describe,
  event = "aim",
  group = "who",
}

local function ability_label(ability, move)
  local level, target = move.hero.abilities[ability] or 0, move.target
  local parts = { level > 0 and level .. rules.ability_die or "no dice" }
  for _, field in ipairs { "weakness", "strength" } do
    if patrol.has_abilities(target) and peril.contains(target[field], ability) then
      table.insert(parts, "its " .. field)
    end
  end
  return peril.join(parts)
end

for _, card in ipairs { "style", "role" } do
  peril.question(card .. "-ability") {
    prompt = ("Which %s ability fits the move?"):format(peril.title(card)),
    help = "A move takes one ability from each card, and a die for each level in the two.",
    who = "hero",
    options = "rules." .. card .. "_abilities",
    label = ability_label,
    group = "dice",
  }
end

local count, OWN, MOST = peril.count, rules.danger_own, rules.danger_max

-- The GM counts as a player, and heroes who are out still have theirs.
local function most_danger()
  local most = count("hero", true) + OWN
  return most < MOST and most or MOST
end

peril.question "danger" {
  type = "int",
  prompt = "How many things could go wrong?",
  help = "Name one or two dangers, and each other player may add one. Each is a die that can hit, or hurt.",
  who = "hero",
  min = "rules.danger_min",
  max = most_danger,
  group = "dice",
  suggest = math.max(rules.danger_min, math.min(OWN, MOST)),
}

peril.question "bonus" {
  type = "int",
  prompt = "Spend how many bonus dice?",
  brief = "spend bonus dice",
  help = "A bonus die can hit, but is never a danger. Recovery brings spent ones back.",
  who = "hero",
  optional = true,
  min = 0,
  max = "hero.bonus_dice",
  -- Picking a stunt from the menu spends its bonus die. A typed line must say what it spends.
  suggest = function(move)
    return move.stunt and not peril.given "stunt" and rules.stunt_dice or 0
  end,
}

peril.question "helpers" {
  type = "list of entity",
  kinds = "hero",
  prompt = "Who helps, with a bonus die each?",
  brief = "take a bonus die from another hero",
  help = "Helping costs no action.",
  who = "hero",
  optional = true,
  check = function(helper, move)
    if helper == move.hero then
      return helper.name .. " is making the move; for their own dice, use bonus="
    elseif helper.bonus_dice < rules.help_dice then
      return helper.name .. " has no bonus die left to give"
    end
  end,
  suggest = false,
}

peril.question "complications" {
  type = "list of entity",
  kinds = "complication",
  prompt = "Which complications make it more dangerous?",
  brief = "add a complication's threat dice",
  help = "The table decides. Their threat dice join the roll, and stay on them.",
  who = "hero",
  optional = true,
  suggest = false,
}

local function only_against_a_hazard()
  return "it matters only in an attack on a hazard"
end

peril.question "with" {
  type = "list of word",
  prompt = function(move)
    local ways = move.target and hazard.ways_past(move.target)
    return "What does the attack use?" .. (ways and (" Only %s can stress %s."):format(ways, move.target) or "")
  end,
  brief = "say what the attack uses",
  help = "Only certain tags get past a hazard's Immunity. The table decides whether the attack has one.",
  who = "hero",
  optional = true,
  open = true,
  options = function(move)
    return move.target and hazard.yields_to(move.target) or {}
  end,
  suggest = {},
  unused = only_against_a_hazard,
}

peril.question "stunt" {
  type = "bool",
  prompt = "Make it a stunt?",
  brief = "make it a stunt",
  help = "A stunt gets past a hazard's Immunity. It needs one of the hero's own bonus dice in the roll.",
  who = "hero",
  optional = true,
  check = function(stunt, move)
    if stunt and move.hero.bonus_dice < rules.stunt_dice then
      return move.hero.name .. " has no bonus die left for a stunt; recover first"
    end
  end,
  unused = only_against_a_hazard,
  suggest = false,
}
