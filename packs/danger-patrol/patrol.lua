-- What the game's files share, and house rules may use too:
-- require "danger-patrol:patrol".

local take_turn = require("hazards:hazard").take_turn

local contains, find, rules, scene, where = peril.contains, peril.find, peril.rules, peril.scene, peril.where

local patrol = {}

local COMPLICATIONS = peril.table "complications"
local OFFERED = 3 -- complications to choose among

---Refuses the command if the outcome is settled.
function patrol.require_playing()
  if scene.outcome ~= "playing" then
    local onward = scene.next and "go on with continue" or "start another with scene NAME"
    peril.refuse("the scene is %s; %s, or take it back with undo", scene.outcome, onward)
  end
end

local BASE_KINDS = { hero = "hero", threat = "threat", hazard = "hazard", complication = "complication" }

local function kind_extended(entity)
  for base in pairs(BASE_KINDS) do
    if peril.is(entity, base) then
      return base
    end
  end
  return "other"
end

---Which of the game's four kinds an entity is or extends, or "other".
---@param entity peril.Entity
---@return "hero"|"threat"|"hazard"|"complication"|"other"
function patrol.kind_of(entity)
  return BASE_KINDS[entity.kind] or kind_extended(entity)
end

---Whether a target has a strength and a weakness.
---@param target peril.Entity?
---@return boolean
function patrol.has_abilities(target)
  local kind = target and patrol.kind_of(target)
  return kind == "threat" or kind == "hazard"
end

---The heroes in play who have yet to act this round.
---@return peril.Entity[]
function patrol.waiting()
  return where("hero", "acted", false)
end

---Takes a hero's turn, with `act` between its start and its end. With no `act`, they pass. A hook that cancels
---`turn_start` costs them the turn.
---@param hero peril.Entity
---@param act? fun(hero: peril.Entity)
function patrol.take_turn(hero, act)
  hero.acted = true
  take_turn(hero, act)
end

---Moves the danger meter up, never past its end.
---@type fun(steps: integer, source?: peril.Entity)
patrol.raise_meter = peril.hookable("meter", function(steps)
  scene.meter = math.min(scene.meter + steps, rules.meter_limit)
end)

local HITS = peril.scores { { counter = "hits", from = rules.hit_face, counts = "hit" } }
local DANGER = peril.scores { { counter = "danger", to = rules.hit_face - 1, except = "bonus" } }
local TOP_FACES = peril.scores { { counter = "hits", highest = true, counts = "extra hit" } }
local ONES = peril.scores {
  { counter = "danger", to = 1, except = not rules.strength_counts_bonus and "bonus" or nil, counts = "extra danger" },
}
-- A die is labelled by the first line that it meets, so the extras come first.
local PLAIN, WEAK = HITS + DANGER, TOP_FACES + HITS + DANGER
local STRONG, BOTH = HITS + ONES + DANGER, TOP_FACES + HITS + ONES + DANGER

---The rule for faces, as a tally: a high one is a hit, and a low one a danger
---except on a bonus die.
---@param weak? boolean the move uses the target's weakness
---@param strong? boolean the move meets its strength
---@return peril.Scores
function patrol.scores(weak, strong)
  return weak and (strong and BOTH or WEAK) or strong and STRONG or PLAIN
end

---Whether either of two abilities is a target's weakness, and its strength.
---@param target peril.Entity?
---@param style string
---@param role string
---@return boolean weak
---@return boolean strong
function patrol.matches(target, style, role)
  if not patrol.has_abilities(target) then
    return false, false
  end
  return contains(target.weakness, style, role), contains(target.strength, style, role)
end

---Loose dice as a move's hand, or nil if any is of a size that no move uses.
---@param dice peril.Dice
---@return peril.Hand?
function patrol.hand_of(dice)
  local hand, sizes = peril.hand(), { rules.ability_die, rules.danger_die, rules.bonus_die, rules.threat_die }
  for _, die in ipairs(dice:list()) do
    if not peril.contains(sizes, die) then
      return nil
    end
    hand:add(die, "", die == rules.bonus_die and "bonus" or "")
  end
  return hand
end

---A complication from the table; one that the scene has not seen, if a few
---tries can find it.
---@return string
function patrol.suggest_complication()
  local name
  for _ = 1, 10 do
    name = COMPLICATIONS:pick()
    if not find(name, true) then
      break
    end
  end
  return name
end

---A few different complications from the table to choose among. The first is what `suggest_complication` would give.
---@return string[]
function patrol.offer_complications()
  local names = {}
  for _ = 1, 5 * OFFERED do
    local name = #names < OFFERED and patrol.suggest_complication()
    if name and not contains(names, name) then
      table.insert(names, name)
    end
  end
  return names
end

return patrol
