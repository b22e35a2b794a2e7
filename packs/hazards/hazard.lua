-- What games and traits do with a hazard: require "hazards:hazard".

local roll = require "roll"

local contains, is = peril.contains, peril.is

local hazard = {}

---The name and die of the largest of some powers or assets; the first among equals.
---@param dice table<string, peril.Dice>
---@return string? name
---@return peril.Dice? die
function hazard.largest(dice)
  local best_name, best
  for name, die in pairs(dice) do
    if not best or die > best then
      best_name, best = name, die
    end
  end
  return best_name, best
end

---A hand of the hazard's pool and one power, by default its largest.
---@param actor peril.Entity
---@param power? string
---@return peril.Hand
function hazard.hand(actor, power)
  local hand = peril.hand():add(actor.pool, "pool", "pool")
  power = power or hazard.largest(actor.powers)
  if power then
    hand:add(actor.powers[power], power, "power")
  end
  return hand
end

---@alias hazards.Reader fun(hand: peril.Hand): hazards.Reading

local emit_roll = peril.hookable("hazard_roll", function(actor, hand, reacting, _, read)
  return read(hand:roll(actor, reacting and "reacts" or "attacks")).total
end)

---Rolls a hazard's hand. It returns nil if a hook stopped the roll.
---@param actor peril.Entity
---@param hand peril.Hand
---@param reacting? boolean
---@param read? hazards.Reader how the game reads it, if there is more to ask than `keep`
---@return hazards.Reading?
function hazard.roll(actor, hand, reacting, read)
  local reading
  emit_roll(actor, hand, reacting, nil, function(rolled)
    reading = read and read(rolled) or roll.read({ actor = actor, hand = rolled }, reacting)
    local _, recorded = peril.attended()
    for i = 1, recorded and #reading.kept or 0 do
      reading.kept[i].counts = "total"
    end
    return reading
  end)
  return reading
end

---The effect dice of a hazard's roll, largest first.
---@param actor peril.Entity
---@param reading hazards.Reading
---@return peril.Dice
function hazard.effect_dice(actor, reading)
  local e = { actor = actor, spare = peril.dice(), dice = roll.effect(reading) }
  for _, spare in ipairs(reading.spare) do
    e.spare = e.spare + spare.die
  end
  local dice = peril.emit("effects", e) and e.dice or peril.dice()
  for i = 1, math.min(#dice, #reading.spare) do
    reading.spare[i].counts = "effect"
  end
  return dice
end

---What a hazard's effects may be, as its fields and traits have it.
---@param actor peril.Entity
---@return { effects: string[], name: string, tags: string[] }
function hazard.intent(actor)
  local e = { actor = actor, effects = peril.copy(actor.inflicts), tags = peril.copy(actor.carries) }
  e.name = actor.complication or "Beset"
  peril.emit("intend", e)
  return e
end

local turn_start, turn_end = peril.hookable("turn_start"), peril.hookable("turn_end")

---Takes anyone's turn, with `act` between its start and its end. With no `act`, they pass.
---@param actor peril.Entity
---@param act? fun(actor: peril.Entity)
function hazard.take_turn(actor, act)
  if turn_start(actor) and act and actor.status == "active" then
    act(actor)
  end
  turn_end(actor)
end

---Puts a complication on someone, in any game. One that they have gets worse. Anyone not in play is spared.
---@param actor peril.Entity
---@param target peril.Entity
---@param name string
---@param die? peril.Dice|string d6 by default
---@param tags? string[]
function hazard.inflict(actor, target, name, die, tags)
  assert(type(target) == "userdata", "hazard.inflict takes the hazard, then its target, then a name")
  if target.status ~= "active" then
    return
  end
  peril.emit("inflict", {
    actor = actor,
    target = target,
    effect = "complication",
    name = name,
    die = peril.dice(die or "d6"),
    tags = tags or {},
  })
end

---Makes a complication one step worse for everyone in the party who has it.
---@param actor peril.Entity
---@param name string
function hazard.worsen(actor, name)
  for _, target in ipairs(peril.in_play "party") do
    peril.emit("worsen", { actor = actor, target = target, name = name })
  end
end

---Removes a complication from someone, in any game. It does nothing if they do not have it.
---@param actor peril.Entity
---@param target peril.Entity
---@param name string
function hazard.cure(actor, target, name)
  peril.emit("cure", { actor = actor, target = target, name = name })
end

---The names of someone's complications, in any game.
---@param target peril.Entity
---@return string[]
function hazard.complications(target)
  local e = { target = target, names = {} }
  peril.emit("list_complications", e)
  return e.names
end

---The members of the party in play who have a complication of that name.
---@param name string
---@return peril.Entity[]
function hazard.who_has(name)
  local found = {}
  for _, member in ipairs(peril.in_play "party") do
    if contains(hazard.complications(member), name) then
      table.insert(found, member)
    end
  end
  return found
end

---Whether stepping up a pool's lowest dice would change any of them.
---@param pool peril.Dice
---@return boolean
function hazard.can_step(pool)
  local lowest = pool:lowest()
  return lowest ~= nil and lowest:step_up() ~= lowest
end

---Gives a hazard a new pool. Losing its last die defeats it.
---@param target peril.Entity
---@param pool peril.Dice
function hazard.set_pool(target, pool)
  target.pool = pool
  if #target.pool == 0 then
    target.status = "defeated"
  end
end

---The tags that get past a hazard's Immunity, or nil if it has none.
---@param target peril.Entity
---@return string[]?
function hazard.yields_to(target)
  local immunity = is(target, "hazard") and peril.traits(target, "immunity")[1]
  return immunity and peril.copy(immunity.except) or nil
end

---What gets past a hazard's Immunity, in words such as "water, cold or a stunt", or nil if it has none.
---@param target peril.Entity
---@return string?
function hazard.ways_past(target)
  local ways = hazard.yields_to(target)
  if ways then
    table.insert(ways, "a stunt")
    return peril.join(ways, "or")
  end
end

---Whether any of some tags gets past a target's Immunity. It is false if there is no Immunity to get past.
---@param target peril.Entity
---@param tags string[]
---@return boolean
function hazard.yields(target, tags)
  local ways = hazard.yields_to(target)
  return ways ~= nil and contains(ways, unpack(tags))
end

peril.rule "mindless" {
  text = "A hazard is wholly immune to the stress tracks in its immune_to.",
  before = {
    declare = function(_, e)
      if contains(e.target.immune_to, e.track) then
        peril.warn("%s is immune to %s stress, even from a stunt", e.target, e.track)
      end
    end,
    stress = function(_, e)
      if contains(e.target.immune_to, e.track) then
        e:cancel("%s is immune to %s stress", e.target, e.track)
      end
    end,
  },
}

return hazard
