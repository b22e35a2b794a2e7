-- What each side may do with the other's 1s.

local harm = require "harm"
local points = require "points"
local turn = require "turn"

local opportunities = {}

peril.question "opportunity" {
  prompt = function(about)
    local which = about.count > 1 and (" (%d of %d)"):format(about.count - about.left + 1, about.count) or ""
    return ("What does the GM buy with %s's opportunity%s?"):format(about.hero.name, which)
  end,
  help = "The GM may buy each 1 that a hero rolls, and the hero gains a plot point.",
  gm = true,
  options = {
    { "doom-add", "doom gains a die" },
    { "doom-step", "doom's smallest die steps up" },
    { "doom-one", "all of them as one doom die, for one plot point" },
    { "ignore", "nothing, and no plot point" },
  },
  check = function(answer)
    if answer == "doom-step" and #peril.scene.doom == 0 then
      return "the doom pool has no die to step up; use doom-add"
    end
  end,
  suggest = "doom-add",
}

local function buy(about)
  local scene, answer = peril.scene, peril.ask("opportunity", about)
  if answer == "ignore" then
    return 1
  end
  peril.because "an opportunity"
  if answer == "doom-add" then
    scene.doom = scene.doom + peril.rules.doom_die
  elseif answer == "doom-one" then
    scene.doom = scene.doom + peril.rules.doom_die:step(about.left - 1)
  elseif answer == "doom-step" and scene.doom:lowest().sides == 12 then
    peril.tell "Doom's smallest die would go past d12, and stays"
  elseif answer == "doom-step" then
    scene.doom = scene.doom:step_up "lowest"
  end
  points.earn(about.hero, "an opportunity")
  return answer == "doom-one" and about.left or 1
end

---Settles the opportunities in a rolled hand. The GM buys a hero's now; the GM's wait for the seize command.
---@param side heroic.Side with no actor, for the doom pool
---@param face? integer the highest face that is one
function opportunities.settle(side, face)
  local count = side.hand:tally({ { counter = "low", to = face or 1 } }).low
  if count == 0 then
    return
  elseif not side.actor or side.actor.kind ~= "hero" then
    peril.scene.openings = peril.scene.openings + count
    return
  end
  local about = { hero = side.actor, any_hazard = true, count = count, left = count }
  for _, target in ipairs(side.targets) do
    about.hazard = about.hazard or target.kind == "hazard" and target or nil
  end
  while about.left > 0 do
    about.first = about.left == count
    about.left = about.left - buy(about)
  end
end

local function keys(dice)
  local names = {}
  for name in pairs(dice) do
    table.insert(names, name)
  end
  return names
end

local RESOURCE_QUESTIONS = {
  {
    id = "specialty",
    prompt = "From which specialty?",
    help = "A hero whose sheet is on paper says expert or master.",
    options = function(about)
      local names = keys(about.actor.specialties)
      return #names == 0 and #about.actor.distinctions == 0 and keys(peril.rules.resource_dice) or names
    end,
  },
  { id = "name", prompt = "What is the resource called?", rest = true },
  "with",
}

local function make_resource(about)
  local actor, specialty, name = about.actor, peril.ask("specialty", about), peril.ask("name", about)
  if harm.key(actor.resources, name) then
    peril.refuse("%s already has the resource %s; give this one another name", actor, name)
  end
  actor.resources[name] = peril.rules.resource_dice[actor.specialties[specialty] or specialty]
  local tags = peril.ask("with", about)
  actor.tags[name] = #tags > 0 and tags or nil
end

peril.command "resource" {
  help = "Pays a plot point for a resource from a specialty. It takes no turn, and lasts the scene.",
  example = "resource doc medicine Serum with=cure",
  questions = { "character", unpack(RESOURCE_QUESTIONS) },
  run = function()
    turn.require_playing()
    local actor = peril.ask "character"
    points.pay(actor, "a resource")
    make_resource { actor = actor }
  end,
}

peril.question "gain" {
  prompt = "For what?",
  who = "actor",
  options = {
    { "push", "a d8 on the next roll" },
    { "stunt", "a d10 stunt on the next roll" },
    { "asset", "an asset steps up" },
    { "resource", "a new resource" },
  },
  -- On a line, the word stunt answers the yes/no question of that name.
  suggest = function()
    return peril.given "stunt" and "stunt" or nil
  end,
  optional = true,
  check = function(gain, about)
    if (gain == "push" or gain == "stunt") and about.actor.seized then
      return ("%s already has a %s for the next roll"):format(about.actor.name, about.actor.seized)
    elseif gain == "asset" and #keys(about.actor.assets) == 0 then
      return about.actor.name .. " has no asset to step up"
    end
  end,
}

peril.command "seize" {
  help = "Pays a plot point for one of the GM's 1s from the last action.",
  example = "seize nell stunt",
  usage = "seize HERO push|stunt|asset|resource|restore [SPECIALTY NAME] [asset=…] [restore=…]",
  questions = {
    {
      id = "hero",
      type = "entity",
      kinds = "hero",
      prompt = "Who seizes it?",
      check = function(hero)
        return points.lack(hero, "the GM's opportunity")
      end,
    },
    "gain",
    RESOURCE_QUESTIONS[1],
    RESOURCE_QUESTIONS[2],
    "with",
    {
      id = "asset",
      prompt = "Which asset steps up?",
      options = function(about)
        return keys(about.actor.assets)
      end,
    },
  },
  run = function()
    turn.require_playing()
    if peril.scene.openings == 0 then
      peril.refuse "the GM has no opportunity to seize; they come from the GM's 1s, and last until the next action"
    end
    local about = { actor = peril.ask "hero" }
    local gain = peril.ask("gain", about)
    peril.scene.openings = peril.scene.openings - 1
    if gain == "push" or gain == "stunt" then
      about.actor.seized = gain
    elseif gain == "asset" then
      harm.asset(about.actor, peril.ask("asset", about), peril.dice "d4")
    elseif gain == "resource" then
      make_resource(about)
    end
    points.pay(about.actor, "the GM's opportunity")
  end,
}

return opportunities
