-- The bot that plays the heroes.

local harm = require "rules/harm"
local hazard = require "hazards:hazard"
local ladder = require "rules/ladder"
local mobs = require "rules/mobs"
local pool = require "rules/pool"
local sheet = require "rules/sheet"
local shutdown = require "rules/shutdown"
local suggest = require "rules/suggest"
local tactics = require "bots/tactics"
local turn = require "rules/turn"

local SAFE_TOTAL = 16 -- below this, an action's total is worth another die
local LIKELY_TOTAL = 12 -- from this, it is worth more effect dice
local BADLY_HURT = 10 -- from stress with this many sides, a plot point is worth a Limit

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

-- It returns whether only a stunt can stress a target and, if tags can, which.
local function way_past(target)
  local tags = hazard.yields_to(target)
  local usable = tags and peril.rules.bots_have_tags and tags[1] and tags or nil
  return tags ~= nil and not usable, usable
end

local function pooled(side, words, test, ways)
  for _, trait in ipairs(sheet.traits(side)) do
    if test(side.actor, trait, ways) and peril.contains(words, trait.word) then
      return true
    end
  end
  return false
end

local function is_resource(_, trait)
  return trait.sort == "resource"
end

local function choose_targets(hero, target)
  if not peril.is(target, "hazard") and tactics.has_area_attack(hero) then
    return tactics.spread_over(tactics.by_harm(peril.in_play "villain"))
  end
  return { target }
end

-- With no tag, every attack must be a stunt. With one, a plot point is better kept for after the roll.
local function attack(hero, target)
  local immune, ways = way_past(target)
  local side = { actor = hero, targets = choose_targets(hero, target) }
  local words = suggest.pool(side, true, immune)
  local pp = hero.pp == 0 and words and hinder(hero, words) and 1 or hero.pp
  local paid = pool.has_stunt(hero)
  local stunt = (paid or pp > (immune and 0 or 1))
    and not (words and next(hero.resources) and pooled(side, words, is_resource))
  if stunt and not paid and hero.pp > 0 and not hero.seized and peril.scene.openings > 0 then
    return "seize", { hero = hero, gain = "stunt" }
  end
  local with = ways and not (words and pooled(side, words, suggest.pierces, ways)) and { ways[1] } or nil
  return "attack", { who = hero, targets = side.targets, pool = words, stunt = stunt or nil, with = with }
end

local function restore(hero)
  local seizable = peril.scene.openings > 0 and hero.pp > 1 and shutdown.restorable(hero, "opportunity")[1]
  if seizable then
    return "seize", { hero = hero, gain = "restore", restore = seizable }
  end
  local lost = shutdown.restorable(hero, "action")[1]
  if lost and #peril.scene.doom < 4 then
    return "restore", { who = hero, restore = lost }
  end
end

local function anyone_badly_hurt()
  for _, hero in ipairs(peril.in_play "hero") do
    if select(2, tactics.worst(hero)) >= BADLY_HURT then
      return true
    end
  end
  return false
end

-- What a hero does in place of attacking, or first, if anything.
local function look_after(hero, target)
  local ailment, sides = tactics.worst(hero)
  local command, answers
  if #hero.shut_down > 0 then
    command, answers = restore(hero)
  end
  if not command and hero.pp == 0 and sides >= BADLY_HURT then
    command, answers = tactics.invoke(hero, true)
  elseif not command and hero.pp > 0 and peril.scene.round > 1 and anyone_badly_hurt() then
    command, answers = tactics.invoke(hero)
  end
  local lasting = peril.is(target, "hazard") and #target.pool > 2
  if not command and sides == ladder.top().sides and lasting and #peril.scene.doom < 4 then
    return "recover", { who = hero, from = ailment }
  end
  return command, answers
end

peril.bot "thoughtful" {
  help = "Attacks with tags, stunts and SFX, heals or recovers when nearly out, and spends plot points on dice and "
    .. "counterattacks.",
  default = true,
  move = function()
    local hero = turn.waiting("hero")[1]
    local target = hero and (peril.in_play("hazard")[1] or tactics.by_harm(peril.in_play "villain")[1])
    if not target then
      return "next"
    end
    local command, answers = look_after(hero, target)
    if command then
      return command, answers
    end
    return attack(hero, target)
  end,
  answers = tactics.answers {
    ["extra-total"] = function(side)
      if side.reacting then
        return tactics.save_reaction(side)
      end
      local reading = side.reading
      return reading.total < SAFE_TOTAL and #reading.spare > 1 and side.actor.pp > 0 and 1 or nil
    end,
    ["extra-effects"] = function(side)
      local target = not side.reacting and side.total >= LIKELY_TOTAL and side.targets[1]
      if target then
        local dice = peril.is(target, "hazard") and target.pool or mobs.dice(target)
        local count = math.min(dice and #dice - 1 or 1, side.actor.pp, #side.reading.spare - #side.dice)
        return count > 0 and count or nil
      end
    end,
    counter = function(side)
      return (side.free_counter ~= nil or side.actor.pp > 0) and not way_past(side.targets[1])
    end,
    with = function(side)
      local ways = side.reacting and select(2, way_past(side.targets[1]))
      return ways and { ways[1] } or nil
    end,
    shift = function(e)
      local hero = e.target
      if hero.pp > 0 and hero.stress[e.effect] == ladder.top() then
        for _, track in ipairs(harm.TRACKS) do
          if not hero.stress[track] then
            return track
          end
        end
      end
    end,
  },
}
