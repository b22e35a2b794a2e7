-- Actions that nobody opposes, and so the doom pool does.

local action = require "rules/action"
local contest = require "rules/contest"
local roll = require "rules/roll"
local turn = require "rules/turn"

local against_doom = {}

local ROLL_QUESTIONS = { "sfx", "stunt", "keep", "extra-total", "extra-effects", "opportunity" }

---A command's own questions, followed by those of any roll.
---@param ... string|peril.QuestionSpec
---@return (string|peril.QuestionSpec)[]
function against_doom.questions(...)
  local questions = { ... }
  for _, id in ipairs(ROLL_QUESTIONS) do
    table.insert(questions, id)
  end
  return questions
end

---Returns the `run` of a command that uses up the turn of its `who`.
---@param act fun(side: heroic.Side)
---@param command? string its name, "act" by default
---@return fun()
function against_doom.as_turn(act, command)
  return function()
    turn.begin()
    local side = { actor = peril.ask "who", targets = {}, command = command or "act" }
    if peril.is(side.actor, "hazard") then
      peril.refuse("%s is mindless, and can only attack or pass", side.actor)
    end
    turn.allow(side.actor, side.command)
    turn.take(side.actor, function()
      act(side)
      peril.because()
    end)
  end
end

---Rolls a pool that is already gathered against the doom pool.
---@param side heroic.Side
---@param title string what the actor is doing
---@param die? peril.Dice a die that joins the doom pool's roll
---@param source? string where that die comes from
---@return heroic.Effect[] effects those that get through
---@return boolean won
function against_doom.contest(side, title, die, source)
  action.roll(side, title)
  local hand = peril.hand():add(peril.scene.doom, "doom", "doom")
  if die then
    hand:add(die, source)
  end
  local doom, effects = roll.doom(hand), {}
  local won = contest.judge(side, doom)
  for _, kept in ipairs(won and side.dice or {}) do
    local carried, beyond = contest.carry(side, doom, kept)
    if carried then
      table.insert(effects, { die = carried, beyond = beyond })
    end
  end
  roll.conclude(side, won)
  peril.because("%s", side.actor)
  return effects, won
end

---Asks for a pool, and rolls it against the doom pool.
---@param side heroic.Side
---@param title string what the actor is doing
---@param die? peril.Dice a die that joins the doom pool's roll
---@param source? string where that die comes from
---@return heroic.Effect[] effects those that get through
---@return boolean won
function against_doom.roll(side, title, die, source)
  action.prepare(side, {})
  return against_doom.contest(side, title, die, source)
end

return against_doom
