-- Ways to play, for sim and hint.

local hazard = require "hazards:hazard"
local patrol = require "patrol"

local first, highest, in_play, rules = peril.first, peril.highest, peril.in_play, peril.rules
local kind_of = patrol.kind_of

local STYLE_CARD, ROLE_CARD = peril.copy(rules.style_abilities), peril.copy(rules.role_abilities)

local best_pair = peril.memo(function(_, levels)
  return { (highest(STYLE_CARD, levels)), (highest(ROLE_CARD, levels)) }
end)

peril.bot "baseline" {
  help = "Attacks the threat with the most bonus dice with the best abilities, two dangers and one bonus die.",
  move = function()
    local hero = first("hero", "acted", false)
    local target = hero and (highest("threat", "bonus_dice") or in_play("hazard")[1])
    if not target then
      return "next"
    end
    local abilities = best_pair(hero.name, hero.abilities)
    return "attack", hero, target, abilities[1], abilities[2], 2, hero.bonus_dice > 0 and 1 or 0
  end,
}

-- The thoughtful bot compares moves by their expected hits and danger.

local function hits_per(die, weak)
  return (die.sides - rules.hit_face + 1 + (weak and 1 or 0)) / die.sides
end

local function danger_per(die, strong)
  return (rules.hit_face - 1 + (strong and 1 or 0)) / die.sides
end

local function best_ability(hero, target, card)
  return highest(card, function(ability)
    local weak, strong = peril.contains(target.weakness, ability), peril.contains(target.strength, ability)
    return (hero.abilities[ability] or 0) + (weak and 1.2 or 0) - (strong and 0.6 or 0)
  end)
end

-- How a hero can get past a hazard's Immunity: with a tag, a stunt, or not at all.
local function way_in(hero, target)
  local tags = hazard.yields_to(target)
  if not tags or tags[1] and rules.bots_have_tags then
    return { tags and tags[1] }, false
  end
  return hero.bonus_dice >= rules.stunt_dice and {} or nil, true
end

local may_aim = peril.hookable "aim"

local function appeal(hero, target)
  local is_hazard = kind_of(target) == "hazard"
  if not may_aim(hero, target) or is_hazard and not way_in(hero, target) then
    return nil
  end
  local _, style = best_ability(hero, target, STYLE_CARD)
  local _, role = best_ability(hero, target, ROLE_CARD)
  if is_hazard then
    return style + role + 1.5
  end
  local countdown = target.countdown or 0
  return style + role + target.bonus_dice + (countdown > 0 and 2.5 / countdown or 0)
end

local function threat_dice(hero)
  local count = hero.threat_dice
  for _, complication in ipairs(peril.where("complication", "hero", hero)) do
    count = count + complication.threat_dice
  end
  return count
end

local function attack(hero, target)
  local style, role = best_ability(hero, target, STYLE_CARD), best_ability(hero, target, ROLE_CARD)
  local weak, strong = patrol.matches(target, style, role)
  local move = { bonus = 0, helpers = {} }
  if kind_of(target) == "hazard" then
    move.with, move.stunt = way_in(hero, target)
    move.bonus = move.stunt and rules.stunt_dice or 0
  end

  local hits, danger = 0, 0
  local function take(count, die, safe)
    hits = hits + count * hits_per(die, weak)
    danger = danger + (safe and 0 or count * danger_per(die, strong))
  end
  take((hero.abilities[style] or 0) + (hero.abilities[role] or 0), rules.ability_die)
  take(threat_dice(hero), rules.threat_die)
  take(move.bonus + (kind_of(target) == "threat" and target.bonus_dice or 0), rules.bonus_die, true)
  take(rules.danger_min, rules.danger_die)

  -- More danger pays while the hits fall short and going out stays unlikely.
  local wanted = rules.hits_to_defeat + 0.5
  local limit = math.min(peril.count("hero", true) + rules.danger_own, rules.danger_max)
  move.danger = rules.danger_min
  while move.danger < limit and hits < wanted + 0.5 and danger + danger_per(rules.danger_die, strong) <= 3.6 do
    move.danger = move.danger + 1
    take(1, rules.danger_die)
  end
  while hits < wanted and move.bonus < math.min(hero.bonus_dice, move.stunt and rules.stunt_dice or 2) do
    move.bonus = move.bonus + 1
    take(1, rules.bonus_die, true)
  end
  for _, friend in ipairs(in_play "hero") do
    if hits < wanted - 1 and friend ~= hero and friend.bonus_dice > rules.help_dice then
      table.insert(move.helpers, friend)
      take(rules.help_dice, rules.bonus_die, true)
    end
  end
  return danger, style, role, move
end

peril.bot "thoughtful" {
  help = "Uses weaknesses, help and recovery, takes more danger when it pays, and fights hazards.",
  default = true,
  move = function()
    local hero = first("hero", "acted", false)
    if not hero then
      return "next"
    end
    local target = highest(in_play("threat", "hazard"), function(target)
      return appeal(hero, target)
    end)
    if target then
      local danger, style, role, move = attack(hero, target)
      if danger <= 4.5 or hero.threat_dice == 0 then
        return "attack", hero, target, style, role, move
      end
    end
    return "recover", hero
  end,
}

peril.bot "gentle" {
  help = "A GM who never lets a hazard spread.",
  gm = true,
  answers = {
    opportunity = function()
      return "complication"
    end,
  },
}

peril.bot "ruthless" {
  help = "A GM who adds dice to a hazard at every opportunity, and aims it at those in most trouble.",
  gm = true,
  answers = {
    opportunity = function(about)
      local target = about.hazard
      return target and target.status == "active" and peril.traits(target, "spread")[1] and "spread-add" or nil
    end,
    targets = function()
      local heroes = in_play "hero"
      table.sort(heroes, function(a, b)
        return a.threat_dice > b.threat_dice
      end)
      return heroes
    end,
  },
}
