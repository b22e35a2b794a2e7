-- Resources: dice that a plot point buys from a specialty.

local harm = require "rules/harm"
local points = require "rules/points"
local sheet = require "rules/sheet"
local tags = require "rules/tags"
local turn = require "rules/turn"

local resources = {}

resources.SPECIALTY = {
  id = "specialty",
  prompt = "From which specialty?",
  help = "A hero whose sheet is on paper says expert or master.",
  options = function(about)
    local names = sheet.names(about.actor.specialties)
    return #names == 0 and sheet.on_paper(about.actor) and sheet.names(peril.rules.resource_dice) or names
  end,
}

resources.NAME = { id = "name", prompt = "What is the resource called?", rest = true }

function resources.make(about)
  local actor, specialty, name = about.actor, peril.ask("specialty", about), peril.ask("name", about)
  if harm.key(actor.resources, name) then
    peril.refuse("%s already has the resource %s; give this one another name", actor, name)
  end
  local die = peril.rules.resource_dice[actor.specialties[specialty] or specialty]
  if not die then
    peril.refuse("%s is only %s in %s, which gives no resource", actor, actor.specialties[specialty], specialty)
  end
  peril.emit("resource", { actor = actor, name = name, die = die }, function(e)
    actor.resources[name] = e.die
  end)
  tags.set(actor, "resources", name, peril.ask("with", about))
end

peril.command "resource" {
  help = "Pays a plot point for a resource from a specialty. It takes no turn, and lasts the scene.",
  example = "resource doc medicine Serum with=cure",
  questions = { "character", resources.SPECIALTY, resources.NAME, "with" },
  run = function()
    turn.require_playing()
    local actor = peril.ask "character"
    points.pay(actor, "a resource")
    resources.make { actor = actor }
  end,
}

return resources
