-- Ways to play, for sim and hint.

local hazard = require "hazards:hazard"

local function next_hero()
  for _, hero in ipairs(peril.in_play "hero") do
    if not hero.acted then
      return hero
    end
  end
end

-- The first among equals.
local function most(list, worth)
  local best, best_worth
  for _, item in ipairs(list) do
    local value = worth(item)
    if value and (not best or value > best_worth) then
      best, best_worth = item, value
    end
  end
  return best, best_worth
end

local function held_dice(threat)
  return threat.bonus_dice
end

peril.bot "baseline" {
  help = "Attacks the threat that holds the most dice with the best abilities, two dangers and one bonus die.",
  move = function()
    local hero = next_hero()
    local target = hero and (most(peril.in_play "threat", held_dice) or peril.in_play("hazard")[1])
    if not target then
      return "next"
    end
    local abilities = hero.abilities
    local function level(ability)
      return abilities[ability]
    end
    return "attack", {
      hero = hero,
      target = target,
      ["style-ability"] = most(peril.rules.style_abilities, level),
      ["role-ability"] = most(peril.rules.role_abilities, level),
      bonus = math.min(hero.bonus_dice, 1),
    }
  end,
}

-- The thoughtful bot reckons in expected hits and danger.

local function hits_per(die, weak)
  return (die.sides - peril.rules.hit_face + 1 + (weak and 1 or 0)) / die.sides
end

local function danger_per(die, strong)
  return (peril.rules.hit_face - 1 + (strong and 1 or 0)) / die.sides
end

local function best_ability(hero, target, card)
  return most(card, function(ability)
    local weak, strong = peril.contains(target.weakness, ability), peril.contains(target.strength, ability)
    return (hero.abilities[ability] or 0) + (weak and 1.2 or 0) - (strong and 0.6 or 0)
  end)
end

-- How a hero can get past a hazard's Immunity: with a tag, a stunt, or not at all.
local function way_in(hero, target)
  local tags = hazard.yields_to(target)
  if not tags or tags[1] and peril.rules.bots_have_tags then
    return { tags and tags[1] }, false
  end
  return hero.bonus_dice >= peril.rules.stunt_dice and {} or nil, true
end

local function appeal(hero, target)
  if not peril.emit("aim", { hero = hero, target = target }) or target.kind == "hazard" and not way_in(hero, target) then
    return nil
  end
  local _, style = best_ability(hero, target, peril.rules.style_abilities)
  local _, role = best_ability(hero, target, peril.rules.role_abilities)
  if target.kind == "hazard" then
    return style + role + 1.5
  end
  local countdown = target.countdown or 0
  return style + role + target.bonus_dice + (countdown > 0 and 2.5 / countdown or 0)
end

local function threat_dice(hero)
  local count = hero.threat_dice
  for _, complication in ipairs(peril.in_play "complication") do
    count = count + (complication.hero == hero and complication.threat_dice or 0)
  end
  return count
end

local function attack(hero, target)
  local rules = peril.rules
  local style, role = best_ability(hero, target, rules.style_abilities), best_ability(hero, target, rules.role_abilities)
  local weak = peril.contains(target.weakness, style) or peril.contains(target.weakness, role)
  local strong = peril.contains(target.strength, style) or peril.contains(target.strength, role)
  local move = { hero = hero, target = target, ["style-ability"] = style, ["role-ability"] = role, bonus = 0, helpers = {} }
  if target.kind == "hazard" then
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
  take(move.bonus + (target.kind == "threat" and target.bonus_dice or 0), rules.bonus_die, true)
  take(rules.danger_min, rules.danger_die)

  -- More danger pays while the hits fall short and going out stays unlikely.
  local wanted = rules.hits_to_defeat + 0.5
  local limit = math.min(#peril.all "hero" + rules.danger_own, rules.danger_max)
  move.danger = rules.danger_min
  while move.danger < limit and hits < wanted + 0.5 and danger + danger_per(rules.danger_die, strong) <= 3.6 do
    move.danger = move.danger + 1
    take(1, rules.danger_die)
  end
  while hits < wanted and move.bonus < math.min(hero.bonus_dice, move.stunt and rules.stunt_dice or 2) do
    move.bonus = move.bonus + 1
    take(1, rules.bonus_die, true)
  end
  for _, friend in ipairs(peril.in_play "hero") do
    if hits < wanted - 1 and friend ~= hero and friend.bonus_dice > rules.help_dice then
      table.insert(move.helpers, friend)
      take(rules.help_dice, rules.bonus_die, true)
    end
  end
  return move, danger
end

peril.bot "thoughtful" {
  help = "Uses weaknesses, help and recovery, takes more danger when it pays, and fights hazards.",
  default = true,
  move = function()
    local hero = next_hero()
    if not hero then
      return "next"
    end
    local target = most(peril.in_play("threat", "hazard"), function(target)
      return appeal(hero, target)
    end)
    if target then
      local move, danger = attack(hero, target)
      if danger <= 4.5 or hero.threat_dice == 0 then
        return "attack", move
      end
    end
    return "recover", { hero = hero }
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
      local heroes = peril.in_play "hero"
      table.sort(heroes, function(a, b)
        return a.threat_dice > b.threat_dice
      end)
      return heroes
    end,
  },
}
