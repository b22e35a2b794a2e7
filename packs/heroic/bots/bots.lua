-- Ways to play, for sim and hint.

local contest = require "rules/contest"
local harm = require "rules/harm"
local hazard = require "hazards:hazard"
local points = require "rules/points"
local sheet = require "rules/sheet"
local turn = require "rules/turn"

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

-- The most hurt come first.
local function by_harm(cast)
  table.sort(cast, function(a, b)
    return select(2, worst(a)) > select(2, worst(b))
  end)
  return cast
end

-- A distinction hinders, to earn a plot point.
local function hinder(hero, words)
  for i, word in ipairs(words) do
    if peril.contains(hero.distinctions, word) then
      words[i] = word .. ":" .. peril.rules.hindrance_die
      return true
    end
  end
  return false
end

-- It returns whether only a stunt can stress a target and, if a tag can, which.
local function way_past(target)
  local tags = hazard.yields_to(target)
  local tag = tags and peril.rules.bots_have_tags and tags[1] or nil
  return tags ~= nil and not tag, tag
end

-- With no tag, every attack must be a stunt. With one, a plot point is better kept for after the roll.
local function attack(hero, target)
  local immune, tag = way_past(target)
  local move = { who = hero, targets = { target } }
  move.pool = sheet.suggest({ actor = hero, targets = move.targets }, true, immune)
  local words = move.pool or {}
  local pp = hero.pp == 0 and hinder(hero, words) and 1 or hero.pp
  move.stunt, move.with = hero.seized == "stunt" or pp > (immune and 0 or 1), tag and { tag }
  for _, word in ipairs(words) do
    move.with = not sheet.pierces(hero, word, target) and move.with or nil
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

local SAFE_TOTAL = 16 -- below this, an action's total is worth another die
local LIKELY_TOTAL = 12 -- from this, it is worth more effect dice

peril.bot "thoughtful" {
  help = "Attacks with tags or stunts, recovers when nearly out, and spends plot points on dice and counterattacks.",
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
      local wanting = not about.side.reacting and reading.total < SAFE_TOTAL and #reading.spare > 1
      return wanting and about.actor.pp > 0 and 1 or save_reaction(about)
    end,
    ["extra-effects"] = function(about)
      local target = not about.side.reacting and about.reading.total >= LIKELY_TOTAL and about.side.targets[1]
      if target then
        local wanted = target.kind == "hazard" and #target.pool - 1 or 1
        return math.max(math.min(wanted, about.actor.pp, #about.reading.spare - about.free), 0)
      end
    end,
    counter = function(side)
      return side.actor.pp > 0 and not way_past(side.targets[1])
    end,
    with = function(side)
      local tag = side.reacting and select(2, way_past(side.targets[1]))
      return tag and { tag } or nil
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

-- More dice keep a hazard alive, but only larger ones hurt, so past this many it steps them up.
local ENOUGH_DICE = 6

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
  help = "A GM who has a hazard spread at every opportunity, spends doom, and goes for whoever is most hurt.",
  answers = {
    opportunity = function()
      for _, h in ipairs(peril.in_play "hazard") do
        if peril.traits(h, "spread")[1] then
          return (#h.pool < ENOUGH_DICE or h.pool:lowest().sides == 12) and "spread-add" or "spread-step"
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
