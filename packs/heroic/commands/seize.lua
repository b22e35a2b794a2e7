local harm = require "rules/harm"
local points = require "rules/points"
local resources = require "campaign/resources"
local sheet = require "rules/sheet"
local turn = require "rules/turn"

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
    "gain", resources.SPECIALTY, resources.NAME, "with",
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
      resources.make(about)
    end
    points.pay(about.actor, "the GM's opportunity")
  end,
}
