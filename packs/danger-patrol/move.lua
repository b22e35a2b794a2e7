-- A move: gather the dice, roll them, and apply the hits and the danger.

local danger = require "danger"
local hazards = require "hazards"
local patrol = require "patrol"

local ask, first, menu = peril.ask, peril.first, peril.menu
local because, detail, tell = peril.because, peril.detail, peril.tell
local contains, last, new_hand, rules = peril.contains, peril.last, peril.hand, peril.rules
local scores_for, suffer = patrol.scores, danger.suffer
local require_playing, take_turn = patrol.require_playing, patrol.take_turn

local ABILITY_DIE, DANGER_DIE = rules.ability_die, rules.danger_die
local BONUS_DIE, THREAT_DIE = rules.bonus_die, rules.threat_die
local CARD_DICE, HELP_DICE = rules.starting_bonus_dice / 2, rules.help_dice
local NEEDED = { threat = rules.hits_to_defeat, complication = rules.complication_hits, other = rules.hits_to_defeat }

-- A move looks at its target's kind several times, and a table is quicker than a call.
local KIND = setmetatable({}, {
  __index = function(known, target)
    known[target] = patrol.kind_of(target)
    return known[target]
  end,
})

local MENU = "Add anything to the move?"
local EXTRAS = { "bonus", "helpers", "complications" }
local EXTRAS_AGAINST_HAZARD = { "with", "stunt", "bonus", "helpers", "complications" }

-- What a bonus die stands for. A hero spends the Role's pair of bonus dice first, then the Style's.
local function bonus_source(hero, left)
  return left > CARD_DICE and hero.gadget or hero.gift
end

-- A helper's bonus die is theirs to give.
local function willing(hero, helpers)
  local agreed = {}
  for _, helper in ipairs(helpers) do
    if peril.consent(helper, "Do you give %s a bonus die?", hero) then
      table.insert(agreed, helper)
    else
      peril.tell("%s keeps their bonus die", helper)
    end
  end
  return agreed[1] and agreed or nil
end

local function add_help(hand, helpers)
  for _, helper in ipairs(helpers) do
    hand:add(HELP_DICE, BONUS_DIE, helper.name .. "'s " .. bonus_source(helper, helper.bonus_dice), "bonus")
  end
end

-- A gift or a gadget that is named for a tag, such as Cure, carries that tag.
local function add_bonus_tags(tags, hero, bonus, helpers)
  local function add(tag)
    if not peril.contains(tags, tag) then
      table.insert(tags, tag)
    end
  end
  for spent = 0, bonus - 1 do
    add(bonus_source(hero, hero.bonus_dice - spent))
  end
  for _, helper in ipairs(helpers or {}) do
    add(bonus_source(helper, helper.bonus_dice))
  end
end

-- A complication that is on the hero joins whether it is named or not.
local function add_complications(hand, hero, named)
  for _, complication in ipairs(peril.where("complication", "hero", hero)) do
    hand:add(complication.threat_dice, THREAT_DIE, complication.name, "threat")
  end
  for _, complication in ipairs(named or {}) do
    if complication.hero ~= hero then
      hand:add(complication.threat_dice, THREAT_DIE, complication.name, "threat")
    end
  end
end

local function read(hand, scores)
  local hits, dangers = hand:tally(scores, "hits", "danger")
  last.hits = hits
  last.danger = dangers
  tell(hits == 1 and "%d hit, %d danger" or "%d hits, %d danger", hits, dangers)
  return hits, dangers
end

local hit = peril.hookable("hit", function(_, target, hits, needed)
  if KIND[target] == "threat" then
    target.bonus_dice = hits < needed and hits or 0
  end
  if hits >= needed then
    target.status = "defeated"
  end
end)

local move = peril.hookable("move", function(hero, target, _, _, hand, scores, tags, stunt, bonus, helpers)
  local hits, dangers = read(hand:roll(hero, target and "attacks %s" or "acts", target), scores)

  because "spent"
  if bonus > 0 then
    hero.bonus_dice = hero.bonus_dice - bonus
  end
  if hero.threat_dice > 0 then
    hero.threat_dice = 0
  end
  if helpers then
    for _, helper in ipairs(helpers) do
      helper.bonus_dice = helper.bonus_dice - HELP_DICE
    end
  end

  if target then
    because(hits == 1 and "%d hit" or "%d hits", hits)
    local needed = NEEDED[KIND[target]]
    if needed then
      hit(hero, target, hits, needed)
    else
      hazards.stress(hero, target, tags, stunt, hits)
    end
  end
  suffer(hero, target, dangers)
  return hits, dangers
end)

local PLAIN = scores_for()

local function choose_scores(target, style, role)
  local weak = contains(target.weakness, style, role)
  local strong = contains(target.strength, style, role)
  if weak then
    detail("%s is weak to this: each top face is one more hit", target)
  end
  if strong then
    detail("%s is strong against this: each 1 is one more danger", target)
  end
  return (weak or strong) and scores_for(weak, strong) or PLAIN
end

local function make_move(hero, target)
  local kind, levels = target and KIND[target], hero.abilities
  local style, role = ask "style-ability", ask "role-ability"
  local hand = new_hand()
  local add = hand.add
  add(hand, levels[style] or 0, ABILITY_DIE, style, "ability")
  add(hand, levels[role] or 0, ABILITY_DIE, role, "ability")
  add(hand, ask "danger", DANGER_DIE, "danger", "danger")

  local tags, stunt
  if kind == "hazard" then
    menu(MENU, EXTRAS_AGAINST_HAZARD)
    tags, stunt = ask "with", ask "stunt"
  else
    menu(MENU, EXTRAS)
  end

  local bonus, helpers = ask "bonus", ask "helpers"
  helpers = helpers and willing(hero, helpers)
  for spent = 0, bonus - 1 do
    add(hand, 1, BONUS_DIE, bonus_source(hero, hero.bonus_dice - spent), "bonus")
  end
  if helpers then
    add_help(hand, helpers)
  end
  local left_on_it = kind == "threat" and target.bonus_dice or 0
  if left_on_it > 0 then
    add(hand, left_on_it, BONUS_DIE, "earlier hits", "bonus")
  end

  local own, named = hero.threat_dice, ask "complications"
  if own > 0 then
    add(hand, own, THREAT_DIE, "threat", "threat")
  end
  if named or first("complication", "hero", hero) then
    add_complications(hand, hero, named)
  end

  if tags then
    add_bonus_tags(tags, hero, bonus, helpers)
    hazards.declare(hero, target, tags, stunt, bonus)
  end
  local scores = (kind == "threat" or tags) and choose_scores(target, style, role) or PLAIN
  local made, why = move(hero, target, style, role, hand, scores, tags, stunt, bonus, helpers)
  if not made then
    peril.refuse(why)
  end
end

local function attack(hero)
  make_move(hero, ask "target")
end

peril.command "attack" {
  help = "Makes a move against a threat, a complication or a hazard.",
  example = "attack stella swarm daring action danger=3 bonus=1 -- dives in, jets blazing",
  player = "hero",
  questions = {
    "hero", "target", "style-ability", "role-ability", "danger", "bonus", "helpers", "complications", "with", "stunt",
  },
  run = function()
    require_playing()
    take_turn(ask "hero", attack)
  end,
}

peril.command "act" {
  help = "Makes a move with no target. The GM reads its hits, and its danger counts as usual.",
  example = "act stella heart cunning danger=1 -- talks the crowd down",
  player = "hero",
  questions = { "hero", "style-ability", "role-ability", "danger", "bonus", "helpers", "complications" },
  run = function()
    require_playing()
    take_turn(ask "hero", make_move)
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
          read(hand, PLAIN)
        end)
      end
    end,
  },
}
