-- An action against a reaction: who wins, and what the effect dice come to.

local contest = {}

---Whether an action's total wins.
---@param action integer
---@param reaction integer
---@return boolean
function contest.wins(action, reaction)
  return action > reaction or action > 0 and action == reaction and peril.rules.ties == "action"
end

---How far a winning total's margin steps its effect dice up.
---@param action integer
---@param reaction integer
---@return integer
function contest.steps(action, reaction)
  return math.floor((action - reaction) / peril.rules.margin_step)
end

---What a winning effect die comes to: it steps up first, and then back if the reaction's is larger.
---@param die peril.Dice
---@param steps integer
---@param against peril.Dice the reaction's effect die
---@return peril.Dice? die nil if it comes to nothing
---@return boolean beyond whether it went past d12
---@return boolean stepped_back
function contest.effect(die, steps, against)
  local raised, over = die:step(steps)
  if raised and against > raised then
    return raised:step(-1), false, true
  end
  return raised, over > 0, false
end

---Tells an action's total, and keeps it as the last roll.
---@param action heroic.Side
function contest.announce(action)
  local last = peril.last
  last.total, last.effect, last.reaction = action.total, action.dice[1], nil
  if action.total == 0 then
    peril.tell "Total 0: the action fails"
  else
    peril.tell("Total %d, effect %s", action.total, #action.dice > 0 and peril.join(action.dice) or "none")
  end
end

---An effect die that has got through.
---@class heroic.Effect
---@field die peril.Dice
---@field beyond? boolean it went past d12
---@field index integer which of the dice given it came from

---Judges an action against one reaction, and tells the result.
---@param action heroic.Side
---@param reaction heroic.Side
---@param dice peril.Dice[] the effect dice at stake
---@return heroic.Effect[]? effects nil if the action fails
function contest.judge(action, reaction, dice)
  local defender, against = reaction.actor or "Doom", reaction.dice[1]
  peril.last.reaction = reaction.total
  if not contest.wins(action.total, reaction.total) then
    peril.tell("%s holds, %d against %d", defender, reaction.total, action.total)
    return nil
  end
  local margin = action.total - reaction.total
  local steps, effects = contest.steps(action.total, reaction.total), {}
  peril.tell("%s loses, %d against %d", defender, reaction.total, action.total)
  for i, kept in ipairs(dice) do
    local up = steps + (action.steps or 0)
    local die, beyond, stepped_back = contest.effect(kept, up, against)
    if up > 0 then
      local why = steps > 0 and "a margin of " .. margin .. (up > steps and ", and SFX" or "") or "SFX"
      peril.tell("The %s effect steps up %s (%s)", kept, beyond and "past d12" or "to " .. kept:step(up), why)
    end
    if stepped_back then
      peril.tell("The reaction's %s steps the effect back %s", against, die and "to " .. die or "below d4, to nothing")
    end
    if die then
      table.insert(effects, { die = die, beyond = beyond, index = i })
    end
  end
  return effects
end

return contest
