-- Resources: dice that a plot point buys from a specialty.

local harm = require "rules/harm"
local points = require "rules/points"
local sheet = require "rules/sheet"
local tags = require "rules/tags"
local transition = require "campaign/transition"
local turn = require "rules/turn"

local resources = {}

---The specialties that can give someone a resource. For a sheet on paper, they are the ranks.
---@param who peril.Entity
---@return string[]
function resources.specialties(who)
  if sheet.on_paper(who) and not next(who.specialties) then
    return sheet.names(peril.rules.resource_dice)
  end
  local names = {}
  for name, rank in pairs(who.specialties) do
    if peril.rules.resource_dice[rank] then
      table.insert(names, name)
    end
  end
  return names
end

local function die_of(who, specialty)
  return peril.rules.resource_dice[who.specialties[specialty] or specialty]
end

resources.SPECIALTY = {
  id = "specialty",
  prompt = "From which specialty?",
  help = "A hero whose sheet is on paper says expert or master.",
  who = "actor",
  options = function(about)
    local names = sheet.names(about.actor.specialties)
    return #names > 0 and names or resources.specialties(about.actor)
  end,
  label = function(specialty, about)
    return tostring(die_of(about.actor, specialty) or "")
  end,
  check = function(specialty, about)
    if not die_of(about.actor, specialty) then
      return ("%s's %s is %s, and a resource takes %s"):format(about.actor, specialty,
        about.actor.specialties[specialty], peril.join(sheet.names(peril.rules.resource_dice), "or"))
    end
  end,
}

resources.NAME = { id = "name", prompt = "What is the resource called?", who = "actor", rest = true }

peril.question "for" {
  type = "entity",
  kinds = "character",
  prompt = "Who gets the resource?",
  who = "actor",
  joins = "gain",
  optional = true,
  check = function(holder, about)
    if peril.is(holder, "hero") ~= peril.is(about.actor, "hero") then
      return ("%s is not an ally of %s"):format(holder, about.actor)
    end
  end,
  suggest = function(about)
    return about.actor
  end,
}

---Asks for a resource that has been paid for, and gives it.
---@param about { actor: peril.Entity }
function resources.make(about)
  local actor = about.actor
  if #resources.specialties(actor) == 0 then
    peril.refuse("%s has no specialty that gives a resource", actor)
  end
  local specialty, name, holder = peril.ask("specialty", about), peril.ask("name", about), peril.ask("for", about)
  if harm.key(holder.resources, name) then
    peril.refuse("%s already has the resource %s; give this one another name", holder, name)
  end
  peril.emit("resource", { actor = actor, name = name, die = die_of(actor, specialty) }, function(e)
    holder.resources[e.name] = e.die
    tags.set(holder, "resources", e.name, peril.ask("with", about))
  end)
end

peril.command "resource" {
  help = "Pays a plot point for a resource from a specialty. Within an act, this is done in a transition scene, and "
    .. "it lasts until the next one.",
  example = "resource nell rescue Hose with=water",
  usage = "resource WHO SPECIALTY NAME [with=TAGS] [for=ALLY]",
  player = "character",
  questions = { "character", resources.SPECIALTY, resources.NAME, "with", "for" },
  run = function()
    turn.require_playing()
    if transition.must_wait() then
      peril.refuse("within an act, a resource is bought in a transition scene, or with one of the GM's 1s: "
        .. "seize HERO resource")
    end
    local actor = peril.ask "character"
    points.pay(actor, "a resource")
    resources.make { actor = actor }
  end,
}

return resources
