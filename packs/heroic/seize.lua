-- What a plot point buys between rolls: a resource, or one of the GM's 1s.

local harm = require "harm"
local points = require "points"
local sheet = require "sheet"
local turn = require "turn"

local SPECIALTY = {
  id = "specialty",
  prompt = "From which specialty?",
  help = "A hero whose sheet is on paper says expert or master.",
  options = function(about)
    local names = sheet.names(about.actor.specialties)
    return #names == 0 and sheet.on_paper(about.actor) and sheet.names(peril.rules.resource_dice) or names
  end,
}

local NAME = { id = "name", prompt = "What is the resource called?", rest = true }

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
  questions = { "character", SPECIALTY, NAME, "with" },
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
    elseif gain == "asset" and not next(about.actor.assets) then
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
    "gain", SPECIALTY, NAME, "with",
    {
      id = "asset",
      prompt = "Which asset steps up?",
      options = function(about)
        return sheet.names(about.actor.assets)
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
