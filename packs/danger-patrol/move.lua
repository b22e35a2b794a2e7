-- A move: gather the dice, roll them, and apply the hits and the danger.

local danger = require "danger"
local hazards = require "hazards"
local patrol = require "patrol"

local ask, because, last, rules = peril.ask, peril.because, peril.last, peril.rules

local ABILITY_DIE, DANGER_DIE = rules.ability_die, rules.danger_die
local BONUS_DIE, THREAT_DIE = rules.bonus_die, rules.threat_die

local EXTRAS = { "bonus", "helpers", "complications" }
local EXTRAS_AGAINST_HAZARD = { "with", "stunt", "bonus", "helpers", "complications" }

-- A hero spends the Role's pair of bonus dice first, then the Style's.
local function bonus_source(hero, spent)
  return (hero.bonus_dice - spent) * 2 > rules.starting_bonus_dice and hero.gadget or hero.gift
end

local function add_bonus_dice(hand, hero, bonus, helpers, held)
  for spent = 0, bonus - 1 do
    hand:add(1, BONUS_DIE, bonus_source(hero, spent), "bonus")
  end
  for i = 1, #helpers do
    hand:add(rules.help_dice, BONUS_DIE, helpers[i].name .. "'s " .. bonus_source(helpers[i], 0), "bonus")
  end
  if held > 0 then
    hand:add(held, BONUS_DIE, "earlier hits", "bonus")
  end
end

local function add_threat_dice(hand, hero, named)
  if hero.threat_dice > 0 then
    hand:add(hero.threat_dice, THREAT_DIE, "threat", "threat")
  end
  local complications = peril.in_play "complication"
  for i = 1, #complications do
    local complication = complications[i]
    if complication.hero == hero or named[1] and peril.contains(named, complication) then
      hand:add(complication.threat_dice, THREAT_DIE, complication.name, "threat")
    end
  end
end

local function spend(hero, bonus, helpers)
  because "spent"
  hero.acted, hero.bonus_dice, hero.threat_dice = true, hero.bonus_dice - bonus, 0
  for i = 1, #helpers do
    helpers[i].bonus_dice = helpers[i].bonus_dice - rules.help_dice
  end
end

local function read(hand, scores)
  local hits, dangers = hand:tally(scores, "hits", "danger")
  last.hits, last.danger = hits, dangers
  peril.tell(hits == 1 and "%d hit, %d danger" or "%d hits, %d danger", hits, dangers)
  return hits, dangers
end

local hit = peril.hookable("hit", function(_, target, hits, needed)
  if target.kind == "threat" then
    target.bonus_dice = hits < needed and hits or 0
  end
  if hits >= needed then
    target.status = "defeated"
  end
end)

local move = peril.hookable("move", function(hero, target, _, hand, scores, tags, stunt, bonus, helpers)
  hand:roll(hero, target and "attacks %s" or "acts", target)
  local hits, dangers = read(hand, scores)
  spend(hero, bonus, helpers)
  because(hits == 1 and "%d hit" or "%d hits", hits)
  local kind = target and target.kind
  if kind == "hazard" then
    hazards.stress(hero, target, tags, stunt, hits)
  elseif kind then
    hit(hero, target, hits, kind == "threat" and rules.hits_to_defeat or rules.complication_hits)
  end
  danger.suffer(hero, target, dangers)
  return hits, dangers
end)

local function make_move(hero, target)
  local kind, levels = target and target.kind, hero.abilities
  local style, role = ask "style-ability", ask "role-ability"
  local hand = peril.hand()
    :add(levels[style] or 0, ABILITY_DIE, style, "ability")
    :add(levels[role] or 0, ABILITY_DIE, role, "ability")
    :add(ask "danger", DANGER_DIE, "danger", "danger")

  local against_hazard = kind == "hazard"
  peril.menu("Anything more?", against_hazard and EXTRAS_AGAINST_HAZARD or EXTRAS)
  local tags, stunt = against_hazard and ask "with" or {}, against_hazard and ask "stunt"
  local bonus, helpers = ask "bonus", ask "helpers"
  add_bonus_dice(hand, hero, bonus, helpers, kind == "threat" and target.bonus_dice or 0)
  add_threat_dice(hand, hero, ask "complications")
  if against_hazard then
    hazards.declare(hero, target, tags, stunt)
  end

  local weak, strong = patrol.matches(target, style, role)
  if weak then
    peril.tell("%s is weak to this: each top face is one more hit", target)
  end
  if strong then
    peril.tell("%s is strong against this: each 1 is one more danger", target)
  end
  local made, why = move(hero, target, { style, role }, hand, patrol.scores(weak, strong), tags, stunt, bonus, helpers)
  if not made then
    peril.refuse(why)
  end
end

peril.command "attack" {
  help = "Makes a move against a threat, a complication or a hazard. Alone, it leads you through it.",
  example = "attack rex swarm daring action danger=3 bonus=1 -- dives in with jets blazing",
  questions = {
    "hero", "target", "style-ability", "role-ability", "danger", "bonus", "helpers", "complications", "with", "stunt",
  },
  run = function()
    patrol.require_playing()
    make_move(ask "hero", ask "target")
  end,
}

peril.command "act" {
  help = "Makes a move with no target. The GM reads its hits, and its danger counts as usual.",
  example = "act rex heart cunning danger=1 -- talks the crowd down",
  questions = { "hero", "style-ability", "role-ability", "danger", "bonus", "helpers", "complications" },
  run = function()
    patrol.require_playing()
    make_move(ask "hero")
  end,
}

peril.rule "free-roll" {
  before = {
    free_roll = function(_, e)
      local hand = e.dice and #e.dice > 0 and patrol.hand_of(e.dice)
      if hand then
        e:instead(function()
          last.total = hand:roll(nil, "Roll"):best(#hand)
          because("total %d", last.total)
          read(hand, patrol.scores())
        end)
      end
    end,
  },
}
