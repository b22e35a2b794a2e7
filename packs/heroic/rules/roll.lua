-- Throwing one side's dice: the SFX that join, the 1s, and any reroll.

local harm = require "rules/harm"
local hazard = require "hazards:hazard"
local ladder = require "rules/ladder"
local mobs = require "rules/mobs"
local offers = require "rules/offers"
local opportunities = require "rules/opportunities"
local points = require "rules/points"
local pool = require "rules/pool"
local reader = require "hazards:roll"
local totals = require "rules/totals"

local ask, is = peril.ask, peril.is

local roll = {}

peril.question "doom-die" {
  type = "die",
  ladder = true,
  prompt = "Which doom die joins the roll?",
  brief = "Spend a doom die on the roll",
  help = "The die leaves the doom pool, and is rolled with the rest.",
  who = "actor",
  gm = true,
  optional = true,
  options = function()
    return points.doom_sizes()
  end,
  unused = function()
    return "only the GM's side adds a doom die to a roll; for a defender, write WHO.doom-die="
  end,
  suggest = false,
}

offers.question("after-roll", {
  prompt = offers.prompt,
  help = "These come before the GM buys the roll's 1s.",
  optional = true,
})

---The SFX that could join a side's pool, or nil if none could.
roll.sfx_offers = offers.lister "pool_ready"

local rolled_offers = offers.lister "rolled"

local function add_doom_die(side)
  local die = not is(side.actor, "hero") and ask("doom-die", side, side.reacting)
  if die then
    points.spend_doom(die, "a die for the roll")
    side.hand:add(die, "doom", "doom")
  end
end

-- Among equal faces, the smallest die goes.
local function discard_highest(side)
  local highest
  for _, d in ipairs(side.hand) do
    if not highest or d.face > highest.face or d.face == highest.face and d.die < highest.die then
      highest = d
    end
  end
  peril.tell("The highest face, %s, is discarded", highest)
  side.hand:remove(highest.index)
end

local function unrolled_copy(hand)
  local copy = peril.hand()
  for _, d in ipairs(hand) do
    copy:add(d.die, d.source, d.tag)
  end
  return copy
end

local function throw(side, title)
  if side.discards then
    side.whole_hand = unrolled_copy(side.hand)
  end
  side.hand:roll(side.actor, "%s", mobs.agree(side.actor, title))
  for _ = 1, side.discards and math.min(side.discards, #side.hand) or 0 do
    discard_highest(side)
  end
end

---Rolls a side's whole pool again. The new faces stand.
---@param side heroic.Side
function roll.again(side)
  side.hand = side.whole_hand or unrolled_copy(side.hand)
  throw(side, "rolls again")
end

local function choose_sfx(side)
  local list = roll.sfx_offers(side.actor, side)
  if list or side.named_sfx then
    offers.choose("sfx", side, list or {}, side.reacting, side.named_sfx)
  end
end

local emit_roll = peril.hookable("roll", function(_, _, _, hand, _, effects, steps, opportunity, side, title)
  side.hand = hand
  if effects ~= 1 or steps ~= 0 or opportunity ~= 1 then -- most rolls need none of these, and each takes time to store
    side.free, side.steps, side.opportunity = effects, steps + (side.steps or 0), opportunity
  end
  choose_sfx(side)
  if side.seconds then
    pool.pay_for_powers(side)
  end
  throw(side, title)
end)

-- SFX such as a reroll come before any 1s are bought. With no 1s they join the usual menu, and so need no prompt of
-- their own. It returns whether that menu has been shown for the dice that stand.
local function after_roll(side, list, review)
  local hand, is_clean = side.hand, opportunities.count(side) == 0
  if review and is_clean then
    review(side, list)
  elseif review then
    local text = totals.summary(side) .. ". Anything before its 1s are bought?"
    peril.menu(text, { "after-roll" }, { actor = side.actor, offers = list }, true)
  end
  offers.choose("after-roll", side, list, side.reacting)
  return is_clean and side.hand == hand
end

---Rolls a character's hand, and fills in the side's total and effect dice.
---@param side heroic.Side
---@param title string what they are doing
---@param review fun(side: heroic.Side, sfx: heroic.Offer[]?) offers a person a menu, once the dice are down
function roll.character(side, title, review)
  local actor = side.actor
  add_doom_die(side)
  local complication = side.effect == "complication" and side.name or nil
  local rolled, reason = emit_roll(actor, side.reacting, side.targets, side.hand, complication, 1, 0, 1, side, title)
  if not rolled then
    peril.refuse("%s", reason)
  end
  local list, attended, recorded = rolled_offers(actor, side), peril.attended()
  local reviewed = list and after_roll(side, list, attended and review)
  opportunities.settle(side)
  if attended and not reviewed then
    review(side)
  end
  local reading, dice = totals.read(side), {}
  for i = 1, side.free or 1 do
    dice[i] = reading.spare[i] and reading.spare[i].die or ladder.bottom()
  end
  totals.keep_effects(side, dice)
  if recorded then
    totals.mark(side)
  end
  for i = 1, side.strained and #side.strained or 0 do
    peril.because "their own stress die"
    harm.stress(actor, side.strained[i], ladder.bottom())
    peril.because()
  end
end

---The same for a hazard. It returns false if a hook stopped the roll.
---@param side heroic.Side
---@param review? fun(side: heroic.Side)
---@return boolean
function roll.hazard(side, review)
  add_doom_die(side)
  local reading = hazard.roll(side.actor, side.hand, side.reacting, function(hand)
    side.hand = hand
    opportunities.settle(side)
    if review then
      review(side)
    end
    return totals.read(side)
  end)
  if reading and side.reacting then -- it never hits back, so has no use for more effect dice
    side.total, side.dice = reading.total, { reader.effect(reading) }
  elseif reading then
    totals.keep_effects(side, hazard.effect_dice(side.actor, reading):list())
  end
  return reading ~= nil
end

---The doom pool's reaction.
---@param hand peril.Hand
---@return heroic.Side
function roll.doom(hand)
  local side = { hand = hand:roll(nil, "Doom reacts") }
  opportunities.settle(side)
  local reading = reader.best(hand)
  side.total, side.dice = reading.total, { reader.effect(reading) }
  return side
end

---Runs what a side's SFX left for after its roll was judged.
---@param side heroic.Side
---@param won boolean
function roll.conclude(side, won)
  for i = 1, side.after and #side.after or 0 do
    side.after[i](won)
  end
end

return roll
