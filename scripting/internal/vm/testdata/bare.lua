-- A whole scene with nothing around it: no hooks, checks, questions or log.
-- Returns a function that plays one scene and gives whether it was won and in how many rounds.

local random = math.random
local THREAT_DICE = { 1, 2, 0, 3, 2 }
local MOVES = { { "daring", "action" }, { "power", "battle" }, { "heart", "cunning" }, { "weird", "science" } }

local function throw(count, sides, safe, weak, strong)
  local hits, danger = 0, 0
  for _ = 1, count do
    local face = random(sides)
    if face >= 4 then
      hits = hits + ((weak and face == sides) and 2 or 1)
    elseif not safe then
      danger = danger + ((strong and face == 1) and 2 or 1)
    end
  end
  return hits, danger
end

local function attack(hero, threats)
  local at = 1
  for i, threat in ipairs(threats) do
    if threat.dice > threats[at].dice then
      at = i
    end
  end
  local threat, move = threats[at], hero.move
  local weak = threat.weakness == move[1] or threat.weakness == move[2]
  local strong = threat.strength == move[1] or threat.strength == move[2]
  local bonus = math.min(hero.bonus, 1)
  local h10, d10 = throw(4, 10, false, weak, strong)
  local h6, d6 = throw(2, 6, false, weak, strong)
  local h4, d4 = throw(hero.threat, 4, false, weak, strong)
  local h8 = throw(bonus + threat.dice, 8, true, weak, strong)
  local hits, danger = h10 + h6 + h4 + h8, d10 + d6 + d4
  hero.bonus = hero.bonus - bonus
  hero.threat = THREAT_DICE[danger] or 0
  hero.out = danger >= 6
  threat.dice = hits
  if hits >= 6 then
    table.remove(threats, at)
  end
end

return function()
  local heroes, meter = {}, 0
  for i, move in ipairs(MOVES) do
    heroes[i] = { move = move, bonus = 4, threat = 0, out = false }
  end
  local threats = {
    { dice = 0, strength = "daring", weakness = "cunning" },
    { dice = 0, strength = "battle", weakness = "weird" },
    { dice = 0, weakness = "action" },
    { dice = 0, strength = "heart" },
    { dice = 0, strength = "science", weakness = "power" },
    { dice = 0 },
    { dice = 0, countdown = 3 },
  }
  for round = 1, 1000 do
    local standing = 0
    for _, hero in ipairs(heroes) do
      if not hero.out then
        attack(hero, threats)
        if #threats == 0 then
          return true, round
        end
        standing = standing + (hero.out and 0 or 1)
      end
    end
    for _, threat in ipairs(threats) do
      meter = meter + (random(6) >= 4 and 1 or 0) + (threat.countdown == round and 3 or 0)
    end
    if standing == 0 or meter >= 10 then
      return false, round
    end
  end
end
