-- An action against a reaction: who wins, and what the effect dice come to.

local mobs = require "rules/mobs"

local last, rules, tell = peril.last, peril.rules, peril.tell

local contest = {}

---Whether an action's total wins.
---@param action integer
---@param reaction integer
---@return boolean
function contest.wins(action, reaction)
  return action > reaction or action > 0 and action == reaction and rules.ties == "action"
end

---How far a winning total's margin steps its effect dice up.
---@param action integer
---@param reaction integer
---@return integer
function contest.steps(action, reaction)
  return math.floor((action - reaction) / rules.margin_step)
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
  local dice = action.dice
  last.total, last.effect, last.reaction = action.total, dice[1], nil
  if action.total == 0 then
    tell "Total 0: the action fails"
  else
    tell("Total %d, effect %s", action.total, dice[2] and peril.join(dice) or dice[1] or "none")
  end
end

---Judges an action against one reaction, tells the result, and returns whether the action wins.
---@param action heroic.Side
---@param reaction heroic.Side
---@return boolean
function contest.judge(action, reaction)
  local won = contest.wins(action.total, reaction.total)
  last.reaction = reaction.total
  local who, verb = reaction.actor, won and "loses" or "holds"
  tell("%s %s, %d against %d", who or "Doom", who and mobs.agree(who, verb) or verb, reaction.total, action.total)
  return won
end

---What one of a winning action's effect dice comes to, with each step told.
---@param action heroic.Side
---@param reaction heroic.Side
---@param kept peril.Dice
---@param effect? string the stress track that it is meant for, or "complication"
---@return peril.Dice? die nil if it comes to nothing
---@return boolean beyond whether it went past d12
function contest.carry(action, reaction, kept, effect)
  local against, by_margin = reaction.dice[1], contest.steps(action.total, reaction.total)
  local by_sfx = (action.steps or 0) + (effect and action.steps_for and action.steps_for[effect] or 0)
  local die, beyond, stepped_back = contest.effect(kept, by_margin + by_sfx, against)
  if by_margin + by_sfx > 0 then
    local why = by_margin == 0 and "SFX" or by_sfx > 0 and "a margin of %d, and SFX" or "a margin of %d"
    peril.detail("The %s effect steps up %s %s (" .. why .. ")", kept, beyond and "past" or "to",
      kept:step(by_margin + by_sfx), action.total - reaction.total)
  end
  if stepped_back then
    peril.detail("The reaction's %s steps the effect back to %s", against, die or "nothing")
  end
  return die, beyond
end

return contest
