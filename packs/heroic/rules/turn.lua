-- The action order: everyone acts once a round, in any order.

local hazard = require "hazards:hazard"

local scene = peril.scene

local turn = {}

---Refuses the command if the outcome is settled.
function turn.require_playing()
  if scene.outcome ~= "playing" then
    local onward = scene.next and "go on with continue" or "start another with scene NAME"
    peril.refuse("the scene is %s; %s, or take it back with undo", scene.outcome, onward)
  end
end

---Those of a kind, or else all in play, who have yet to act this round.
---@param kind? string
---@return peril.Entity[]
function turn.waiting(kind)
  return peril.where(kind or "combatant", "acted", false)
end

---Takes someone's turn, with `act` between its start and its end. With no `act`, they pass.
---@param actor peril.Entity
---@param act? fun(actor: peril.Entity)
function turn.take(actor, act)
  actor.acted = true
  hazard.take_turn(actor, act)
end

---Starts a command that is an action: the GM's last opportunities lapse.
function turn.begin()
  turn.require_playing()
  if scene.openings > 0 then
    scene.openings = 0
  end
end

local emit_action = peril.hookable "action"

---Refuses the command if a rule forbids someone this action now.
---@param actor peril.Entity
---@param command string
function turn.allow(actor, command)
  if actor.acted then
    peril.refuse("%s has already acted this round; next ends it", actor)
  end
  local allowed, reason = emit_action(actor, command)
  if not allowed then
    peril.refuse("%s", reason)
  end
end

peril.question "who" {
  type = "entity",
  kinds = "combatant",
  prompt = "Who acts?",
  help = "Everyone acts once a round. Whoever has just acted names who goes next.",
  unless = { acted = "has already acted this round; next ends it" },
  group = "who",
}

peril.question "character" { type = "entity", kinds = "character", prompt = "Who?" }

return turn
