-- What the game's files share, and house rules may use too:
-- require "danger-patrol:patrol".

local patrol = {}

---A number with its noun: "1 hit", "2 hits".
---@param n integer
---@param noun string
---@return string
function patrol.count(n, noun)
  return ("%d %s%s"):format(n, noun, n == 1 and "" or "s")
end

---Refuses the command if the outcome is settled.
function patrol.require_playing()
  if peril.scene.outcome ~= "playing" then
    peril.refuse("the scene is %s; start another with scene NAME, or take it back with undo", peril.scene.outcome)
  end
end

---The heroes in play who have yet to act this round.
---@return peril.Entity[]
function patrol.waiting()
  local waiting = {}
  for _, hero in ipairs(peril.in_play "hero") do
    if not hero.acted then
      table.insert(waiting, hero)
    end
  end
  return waiting
end

---Moves the danger meter up, never past its end.
---@param steps integer
---@param source? peril.Entity
function patrol.raise_meter(steps, source)
  if steps > 0 then
    peril.emit("meter", { steps = steps, source = source }, function(e)
      peril.scene.meter = math.min(peril.scene.meter + e.steps, peril.rules.meter_limit)
    end)
  end
end

---The rule for faces, as a tally: a high one is a hit, and a low one a danger
---except on a bonus die.
---@return peril.Score[]
function patrol.scores()
  local face = peril.rules.hit_face
  return { { counter = "hits", from = face }, { counter = "danger", to = face - 1, except = "bonus" } }
end

---A complication from the table; one that the scene has not seen, if a few
---tries can find it.
---@return string
function patrol.suggest_complication()
  local seen = {}
  for _, complication in ipairs(peril.all "complication") do
    seen[complication.name] = true
  end
  local name
  for _ = 1, 10 do
    name = peril.table("complications"):pick()
    if not seen[name] then
      break
    end
  end
  return name
end

return patrol
