-- Ways to play, for sim and hint.

local contest = require "contest"
local harm = require "harm"
local hazard = require "hazards:hazard"
local points = require "points"
local sheet = require "sheet"
local turn = require "turn"

local function paper_pool(side)
  return sheet.on_paper(side.actor) and not sheet.suggest(side) and { tostring(peril.rules.paper_pool) } or nil
end

-- The name and the sides of someone's largest stress or complication.
local function worst(who)
  local name, sides = nil, 0
  for _, dice in ipairs { who.stress, who.complications } do
    for key, die in pairs(dice) do
      if die.sides > sides then
        name, sides = key, die.sides
      end
    end
  end
  return name, sides
end

local function by_harm(cast)
  table.sort(cast, function(a, b)
    local _, x = worst(a)
    local _, y = worst(b)
    return x > y or x == y and a.id < b.id
  end)
  return cast
end

-- With no plot point for a stunt, a distinction hinders to earn one.
local function hinder(hero, words)
  for i, word in ipairs(words) do
    if peril.contains(hero.distinctions, word) then
      words[i] = word .. ":" .. peril.rules.hindrance_die
      return true
    end
  end
  return false
end

-- A tag gets past Immunity if the hero may use one, and else a stunt must. Spare plot points buy stunts too.
local function attack(hero, target)
  local tags = hazard.yields_to(target)
  local tagged = tags and peril.rules.bots_have_tags and tags[1]
  local move = { who = hero, targets = { target } }
  move.pool = sheet.suggest({ actor = hero, targets = move.targets }, true, tags and not tagged)
  local words = move.pool or {}
  local reserve = tags and not tagged and 0 or 1
  move.stunt = hero.seized == "stunt" or hero.pp > reserve or hero.pp == 0 and hinder(hero, words)
  if tagged then
    move.with = { tagged }
    for _, word in ipairs(words) do
      move.with = not sheet.pierces(hero, word, target) and move.with or nil
    end
  end
  for _, word in ipairs(words) do
    move.stunt = move.stunt and not hero.resources[word]
  end
  if move.stunt and hero.pp > 0 and not hero.seized and peril.scene.openings > 0 then
    return "seize", { hero = hero, gain = "stunt" }
  end
  return "attack", move
end

-- A defender pays for another die only if it turns the result.
local function save_reaction(about)
  local facing, reading = about.side.facing, about.reading
  if not facing or not contest.wins(facing, reading.total) then
    return nil
  end
  for _, d in ipairs(reading.spare) do
    if not contest.wins(facing, reading.total + d.face) and not points.lack(about.actor, "", d.die) then
      return 1
    end
  end
end

peril.bot "thoughtful" {
  help = "Attacks with tags or stunts, recovers when nearly out, and spends plot points where they count.",
  default = true,
  move = function()
    local hero, target = turn.waiting("hero")[1], peril.in_play("hazard")[1] or by_harm(peril.in_play "villain")[1]
    if not hero or not target then
      return "next"
    end
    local ailment, sides = worst(hero)
    if sides == 12 and target.kind == "hazard" and #target.pool > 2 and #peril.scene.doom < 4 then
      return "recover", { who = hero, from = ailment }
    end
    return attack(hero, target)
  end,
  answers = {
    pool = paper_pool,
    react = paper_pool,
    ["extra-total"] = function(about)
      local reading = about.reading
      local wanting = not about.side.reacting and reading.total < 14 and #reading.spare > 1 and about.actor.pp > 1
      return wanting and 1 or save_reaction(about)
    end,
    ["extra-effects"] = function(about)
      local target = not about.side.reacting and about.side.targets[1]
      local worth_it = target and target.kind == "hazard" and #target.pool > 1 and about.reading.total >= 12
      return worth_it and about.actor.pp > 1 and #about.reading.spare > about.free and 1 or nil
    end,
    shift = function(about)
      local stress = about.actor.stress
      local on_the_brink = stress[about.track] and stress[about.track].sides == 12
      for _, track in ipairs(on_the_brink and about.actor.pp > 0 and harm.TRACKS or {}) do
        if not stress[track] then
          return track
        end
      end
    end,
  },
}

-- A villain goes once a hero has had a turn. Hazards wait for the end of the round.
local function gm(spec, pick)
  spec.gm, spec.answers = true, spec.answers or {}
  spec.answers.pool, spec.answers.react = paper_pool, paper_pool
  function spec.move()
    local villain = turn.waiting("villain")[1]
    local heroes = villain and peril.in_play "hero"
    if villain and #turn.waiting "hero" < #heroes then
      local area = peril.traits(villain, "area-attack")[1]
      return "attack", { who = villain, targets = area and heroes or { pick(heroes) } }
    end
  end
  return spec
end

peril.bot "steady" (gm({
  help = "A GM who takes every suggestion, and whose villains attack the heroes by turns.",
  default = true,
}, function(heroes)
  return heroes[peril.scene.round % #heroes + 1]
end))

peril.bot "gentle" (gm({
  help = "A GM who never lets a hazard spread, and whose villains attack whoever is least hurt.",
  answers = {
    opportunity = function()
      return "doom-add"
    end,
  },
}, function(heroes)
  return by_harm(heroes)[#heroes]
end))

-- Past this, more dice do a hazard less good than the plot points do the heroes.
local ENOUGH_DICE = 12

local function lender(field)
  return function(side)
    for _, hero in ipairs(side.targets) do
      if hazard.largest(hero[field]) then
        return hero
      end
    end
  end
end

peril.bot "ruthless" (gm({
  help = "A GM who adds dice to hazards until they are huge, spends doom, and goes for whoever is most hurt.",
  answers = {
    opportunity = function()
      for _, h in ipairs(peril.in_play "hazard") do
        if peril.traits(h, "spread")[1] then
          return #h.pool < ENOUGH_DICE and "spread-add" or "ignore"
        end
      end
    end,
    targets = function()
      return by_harm(peril.in_play "hero")
    end,
    ["borrow-stress"] = lender "stress",
    ["borrow-complication"] = lender "complications",
    ["doom-die"] = function(side)
      return not side.reacting and #peril.scene.doom > 2 and peril.scene.doom:highest() or nil
    end,
    ["extra-total"] = save_reaction,
  },
}, function(heroes)
  return by_harm(heroes)[1]
end))
