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
local transition_bot = require "campaign/bot"

local is, rules, scene = peril.is, peril.rules, peril.scene

local SAFE_TOTAL = 16 -- below this, an action's total is worth another die
local LIKELY_TOTAL = 12 -- from this, it is worth more effect dice
local BADLY_HURT = 10 -- from stress with this many sides, a plot point is worth a Limit

-- The same pool with its distinction as a hindrance, to earn a plot point, or nil if it has none.
local function hindered(hero, words)
  for i, word in ipairs(words) do
    if peril.contains(hero.distinctions, word) then
      local changed = { unpack(words) }
      changed[i] = word .. ":" .. rules.hindrance_die
      return changed
    end
  end
end

-- The tags that get past a target's Immunity, and whether only a stunt can, as the heroes have none of them.
local function ways_past(target)
  local ways = hazard.yields_to(target)
  return ways, ways ~= nil and not (rules.bots_have_tags and ways[1])
end

local function choose_targets(hero, target)
  if not is(target, "hazard") and tactics.has_area_attack(hero) then
    return tactics.spread_over(tactics.by_harm(peril.in_play "villain"))
  end
  return { target }
end

-- With no tag, every attack must be a stunt. With one, a plot point is better kept for after the roll.
local function attack(hero, target)
  local ways, immune = ways_past(target)
  local targets, pp, paid = choose_targets(hero, target), hero.pp, pool.has_stunt(hero)
  local best = not sheet.on_paper(hero)
    and suggest.best({ actor = hero, targets = targets }, immune and "untagged" or "strongest", ways)
  local earning = best and pp == 0 and hindered(hero, best.words)
  local stunt = (paid or (earning and 1 or pp) > (immune and 0 or 1)) and not (best and best.resource)
  if stunt and not paid and pp > 0 and not hero.seized and scene.openings > 0 then
    return "seize", { hero = hero, gain = "stunt" }
  end
  local with = ways and not immune and not (best and best.pierces) and { ways[1] } or nil
  return "attack", hero, targets, earning or best and best.words or nil, { stunt = stunt or nil, with = with }
end

local function restore(hero)
  local seizable = scene.openings > 0 and hero.pp > 1 and shutdown.restorable(hero, "opportunity")[1]
  if seizable then
    return "seize", { hero = hero, gain = "restore", restore = seizable }
  end
  local lost = shutdown.restorable(hero, "action")[1]
  if lost and #scene.doom < 4 then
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
  elseif not command and hero.pp > 0 and scene.round > 1 and anyone_badly_hurt() then
    command, answers = tactics.invoke(hero)
  end
  local nearly_out = ailment and sides == ladder.top().sides
  if not command and nearly_out and is(target, "hazard") and #target.pool > 2 and #scene.doom < 4 then
    return "recover", { who = hero, from = ailment }
  end
  return command, answers
end

peril.bot "thoughtful" {
  help = "Attacks with tags, stunts and SFX, heals or recovers when nearly out, and spends plot points on dice and "
    .. "counterattacks.",
  default = true,
  move = function()
    local hero = peril.first("hero", "acted", false)
    local target = hero and (peril.in_play("hazard")[1] or tactics.by_harm(peril.in_play "villain")[1])
    if scene.transition then
      return transition_bot.move()
    elseif not target then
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
        local dice = is(target, "hazard") and target.pool or mobs.dice(target)
        local count = math.min(dice and #dice - 1 or 1, side.actor.pp, #side.reading.spare - #side.dice)
        return count > 0 and count or nil
      end
    end,
    counter = function(side)
      return (side.free_counter ~= nil or side.actor.pp > 0) and not select(2, ways_past(side.targets[1]))
    end,
    with = function(side)
      if side.reacting then
        local ways, immune = ways_past(side.targets[1])
        return ways and not immune and { ways[1] } or nil
      end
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
