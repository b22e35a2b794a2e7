-- A move: gather the dice, roll them, and apply the hits and the danger.

local danger = require "danger"
local hazards = require "hazards"
local patrol = require "patrol"

local EXTRAS = { "bonus", "helpers", "complications" }
local EXTRAS_AGAINST_HAZARD = { "with", "stunt", "bonus", "helpers", "complications" }

-- A hero spends the Role's pair of bonus dice first, then the Style's.
local function bonus_source(hero, spent)
  return (hero.bonus_dice - spent) * 2 > peril.rules.starting_bonus_dice and hero.gadget or hero.gift
end

local function add_bonus_dice(move, plan)
  local hand, hero, target, sides = move.hand, move.hero, move.target, peril.rules.bonus_die.sides
  for spent = 0, plan.bonus - 1 do
    hand:add(1, sides, bonus_source(hero, spent), "bonus")
  end
  for _, helper in ipairs(plan.helpers) do
    hand:add(peril.rules.help_dice, sides, helper.name .. "'s " .. bonus_source(helper, 0), "bonus")
  end
  if target and target.kind == "threat" then
    hand:add(target.bonus_dice, sides, "earlier hits", "bonus")
  end
end

local function add_threat_dice(move, plan)
  local hand, sides = move.hand, peril.rules.threat_die.sides
  hand:add(move.hero.threat_dice, sides, "threat", "threat")
  for _, complication in ipairs(peril.in_play "complication") do
    if complication.hero == move.hero or peril.contains(plan.complications, complication) then
      hand:add(complication.threat_dice, sides, complication.name, "threat")
    end
  end
end

---Asks for the rest of a move, and gathers its hand. The plan is what it spends.
local function prepare(move)
  local hero, target, rules = move.hero, move.target, peril.rules
  move.abilities = { peril.ask("style-ability", move), peril.ask("role-ability", move) }
  local dangers = peril.ask("danger", move)
  peril.menu("Anything more?", target and target.kind == "hazard" and EXTRAS_AGAINST_HAZARD or EXTRAS, move)
  move.tags, move.stunt = peril.ask("with", move), peril.ask("stunt", move)
  local plan = {
    bonus = peril.ask("bonus", move),
    helpers = peril.ask("helpers", move),
    complications = peril.ask("complications", move),
  }

  move.hand, move.scores = peril.hand(), patrol.scores()
  for _, ability in ipairs(move.abilities) do
    move.hand:add(hero.abilities[ability] or 0, rules.ability_die.sides, ability, "ability")
  end
  move.hand:add(dangers, rules.danger_die.sides, "danger", "danger")
  add_bonus_dice(move, plan)
  add_threat_dice(move, plan)
  return plan
end

local function spend(hero, plan)
  peril.because "spent"
  hero.acted = true
  hero.bonus_dice = hero.bonus_dice - plan.bonus
  hero.threat_dice = 0
  for _, helper in ipairs(plan.helpers) do
    helper.bonus_dice = helper.bonus_dice - peril.rules.help_dice
  end
end

local function hit(e)
  local target, defeated = e.target, e.hits >= e.needed
  if target.kind == "threat" then
    target.bonus_dice = defeated and 0 or e.hits
  end
  if defeated then
    target.status = "defeated"
  end
end

local function apply_hits(move)
  local target = move.target
  peril.because(move.hits == 1 and "%d hit" or "%d hits", move.hits)
  if target.kind == "hazard" then
    hazards.stress(move)
  else
    local needed = target.kind == "threat" and peril.rules.hits_to_defeat or peril.rules.complication_hits
    peril.emit("hit", { hero = move.hero, target = target, hits = move.hits, needed = needed }, hit)
  end
end

local function read(hand, scores)
  local tally = hand:tally(scores)
  local hits, dangers = tally.hits or 0, tally.danger or 0
  peril.last.hits, peril.last.danger = hits, dangers
  peril.tell(hits == 1 and "%d hit, %d danger" or "%d hits, %d danger", hits, dangers)
  return hits, dangers
end

local function make_move(aimed)
  patrol.require_playing()
  local move = { hero = peril.ask "hero" }
  move.target = aimed and peril.ask("target", move) or nil
  local plan = prepare(move)
  if aimed and move.target.kind == "hazard" then
    hazards.declare(move)
  end
  local made, reason = peril.emit("move", move, function()
    if aimed then
      move.hand:roll(move.hero, "attacks %s", move.target)
    else
      move.hand:roll(move.hero, "acts")
    end
    move.hits, move.danger = read(move.hand, move.scores)
    spend(move.hero, plan)
    if aimed then
      apply_hits(move)
    end
    danger.suffer(move)
    peril.because()
  end)
  if not made then
    peril.refuse(reason)
  end
end

peril.command "attack" {
  help = "Makes a move against a threat, a complication or a hazard. Alone, it leads you through it.",
  example = "attack rex swarm daring action danger=3 bonus=1 -- dives in with jets blazing",
  questions = {
    "hero", "target", "style-ability", "role-ability", "danger", "bonus", "helpers", "complications", "with", "stunt",
  },
  run = function()
    make_move(true)
  end,
}

peril.command "act" {
  help = "Makes a move with no target. The GM reads its hits, and its danger counts as usual.",
  example = "act rex heart cunning danger=1 -- talks the crowd down",
  questions = {
    "hero", "style-ability", "role-ability", "danger", "bonus", "helpers", "complications", "with", "stunt",
  },
  run = function()
    make_move(false)
  end,
}

-- Dice of the sizes that a move uses are read as a move's. Others make a sum.
peril.rule "free-roll" {
  before = {
    free_roll = function(_, e)
      local rules, hand = peril.rules, peril.hand()
      local sizes = { rules.ability_die, rules.danger_die, rules.bonus_die, rules.threat_die }
      for _, die in ipairs(e.dice and e.dice:list() or {}) do
        if not peril.contains(sizes, die) then
          return
        end
        hand:add(die, "", die == rules.bonus_die and "bonus" or "")
      end
      if #hand > 0 then
        e:instead(function()
          peril.last.total = hand:roll(nil, "Roll"):best(#hand)
          peril.because("total %d", peril.last.total)
          read(hand, patrol.scores())
        end)
      end
    end,
  },
}
