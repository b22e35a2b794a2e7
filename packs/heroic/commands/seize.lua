-- A plot point buys one of the GM's 1s.

local harm = require "rules/harm"
local ladder = require "rules/ladder"
local openings = require "rules/openings"
local points = require "rules/points"
local resources = require "campaign/resources"
local shutdown = require "rules/shutdown"
local turn = require "rules/turn"

local FOR = { push = ", to push the next roll", stunt = ", to set up a stunt" }

peril.command "seize" {
  help = "Pays a plot point for one of the GM's 1s from the last action.",
  example = "seize nell stunt",
  usage = "seize HERO push|stunt|asset|resource|restore [SPECIALTY NAME] [asset=…] [restore=…]",
  player = "hero",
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
    "gain", resources.SPECIALTY, resources.NAME, "with", "restore",
    { id = "asset", prompt = "Which asset steps up?", who = "actor", options = openings.steppable_assets },
  },
  run = function()
    turn.require_playing()
    if peril.scene.openings == 0 then
      peril.refuse "the GM has no opportunity to seize; they come from the GM's 1s, and last until the next action"
    end
    local hero = peril.ask "hero"
    local about = { actor = hero }
    local gain = peril.ask("gain", about)
    peril.scene.openings = peril.scene.openings - 1
    peril.tell("%s seizes an opportunity%s", hero, FOR[gain] or "")
    points.pay(hero, "the GM's opportunity")
    if gain == "push" or gain == "stunt" then
      hero.seized = gain
    elseif gain == "asset" then
      harm.asset(hero, peril.ask("asset", about), ladder.bottom())
    elseif gain == "resource" then
      resources.make(about)
    elseif gain == "restore" then
      shutdown.restore(hero, peril.ask("restore", about), "opportunity")
    end
  end,
}
