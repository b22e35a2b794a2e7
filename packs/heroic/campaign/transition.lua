-- A transition scene: no turn order and no attacks, and one recovery roll each. The rest that opens it is in
-- new-scene.lua.

local transition = {}

---Whether someone may still make a recovery roll in this transition scene.
---@param who peril.Entity
---@return boolean
function transition.can_recover(who)
  local left = peril.rules.recovery_rolls
  for _, other in ipairs(peril.scene.recovered) do
    if other == who then
      left = left - 1
    end
  end
  return left > 0
end

---Whether an act's action scene is being played, in which what belongs to a transition scene must wait.
---@return boolean
function transition.must_wait()
  return peril.scene.act > 0 and not peril.scene.transition
end

local function check_action(_, e)
  if e.command == "attack" or e.command == "grandstand" then
    peril.refuse("nobody can %s in a transition scene; start an action scene with scene NAME", e.command)
  elseif e.command == "recover" then
    if not transition.can_recover(e.actor) then
      peril.refuse("%s has no recovery roll left in this transition scene; an ally may still tend them", e.actor)
    end
    table.insert(peril.scene.recovered, e.actor)
  end
end

local function status(e)
  e.awaited = peril.in_play "hero"
  peril.tell("Doom %s. The heroes rest.", peril.scene.doom)
  peril.tip "Type recover, resource, buy, unlock or next."
end

peril.trait "transition" {
  text = "The heroes rest. Nobody attacks or takes turns, and each hero may make a recovery roll.",
  kinds = "scene",
  before = {
    action = check_action,
    round_end = function(_, e)
      e:instead(function()
        peril.finish "over"
      end)
    end,
    judge = function(_, e)
      e:instead(function() end) -- nobody wins or loses it
    end,
    status = function(_, e)
      if peril.scene.outcome == "playing" and peril.count "hero" > 0 then
        e:instead(status)
      end
    end,
    board_row = function(_, e)
      local who = e.target
      e.cells.Turn = who.status ~= "active" and who.status or ""
      e.cells.Recovery = peril.is(who, "hero") and not transition.can_recover(who) and "rolled" or ""
    end,
  },
  on = {
    turn_end = function(_, e)
      e.actor.acted = false
    end,
  },
}

return transition
