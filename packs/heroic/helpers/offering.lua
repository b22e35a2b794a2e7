-- Whether a trait can be used, and putting it on offer.

local points = require "rules/points"
local powers = require "rules/powers"
local shutdown = require "rules/shutdown"

local sfx = {}

---The `order` of an offer. Those that add dice run before those that change dice, whatever the sheet's order.
sfx.FIRST, sfx.ADDS, sfx.CHANGES, sfx.LAST = 10, 20, 30, 40

-- It returns what the event's hooks leave in `allowed`.
local function allowance()
  local verdict
  local emit = peril.hookable("sfx_allowed", function(_, _, _, allowed)
    verdict = allowed
  end)
  return function(self, roll)
    return emit(self.owner, self, roll, true) and verdict
  end
end

local is_allowed = allowance()

---Whether an SFX works now: neither it nor its set is shut down, and no Limit disables it.
---@param self peril.Trait with the parameter `set`
---@param roll? heroic.Side
---@return boolean
function sfx.works(self, roll)
  local owner = self.owner
  if #owner.power_changes > 0 then
    if shutdown.has(owner, "sfx", self.name) or self.set and shutdown.has(owner, "set", self.set) then
      return false
    end
  end
  return is_allowed(self, roll)
end

---Whether a trait can change a roll: it works, and the pool has a power of its set, or plain dice.
---@param self peril.Trait with the parameter `set`
---@param roll heroic.Side
---@return boolean
function sfx.joins(self, roll)
  if not self.set then
    return sfx.works(self, roll)
  end
  local members = powers.names(self.owner, self.set)
  for _, d in ipairs(roll.whole_hand or roll.hand) do
    if d.tag == "" or d.tag == "power" and peril.contains(members, d.source) then
      return sfx.works(self, roll)
    end
  end
  return false
end

---Whether a roll is of one kind: "pool" (any), "action", "attack", "reaction", "asset" or "recovery".
---@param roll heroic.Side
---@param kind string
---@return boolean
function sfx.is(roll, kind)
  if roll.reacting then
    return kind == "reaction" or kind == "pool"
  end
  local own = roll.command == "support" and "asset" or roll.command == "recover" and "recovery" or roll.command
  return kind == own or kind == "action" or kind == "pool"
end

---Puts a trait on offer, in a before hook of pool_ready, rolled, targeted, reacted or invoke.
---@param self peril.Trait
---@param e peril.Event
---@param offer heroic.Offer
function sfx.offer(self, e, offer)
  offer.trait, offer.order = self, offer.order or sfx.CHANGES
  table.insert(e.offers, offer)
end

---Puts on offer a Limit that earns a plot point, unless the GM forces it, in a before hook of invoke.
---With `choices` that are empty, it offers nothing.
---@param self peril.Trait
---@param e peril.Event
---@param offer heroic.Offer
function sfx.offer_limit(self, e, offer)
  local suffer = offer.run
  offer.earns, offer.cost = true, peril.is(self.owner, "hero") and "earns 1 PP" or "doom grows"
  function offer.run(choice, forced)
    suffer(choice)
    if not forced then
      points.earn(self.owner, self.name)
    end
  end
  if not offer.choices or #offer.choices > 0 then
    sfx.offer(self, e, offer)
  end
end

---Has a function run once a roll is judged, with whether the roller won.
---@param self peril.Trait
---@param roll heroic.Side
---@param run fun(won: boolean)
function sfx.after(self, roll, run)
  roll.after = roll.after or {}
  table.insert(roll.after, function(won)
    peril.because("%s", self.name)
    run(won)
    peril.because()
  end)
end

return sfx
