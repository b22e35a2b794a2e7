-- The 1s in a roll, and what the GM buys with a hero's.

local ladder = require "rules/ladder"
local points = require "rules/points"

local is, scene = peril.is, peril.scene

local opportunities = {}

local ONES = peril.scores { { counter = "opportunity", to = 1 } }

peril.question "opportunity" {
  prompt = function(about)
    local which = about.count > 1 and (" (%d of %d)"):format(about.count - about.left + 1, about.count) or ""
    return ("What does the GM buy with %s's opportunity%s?"):format(about.hero.name, which)
  end,
  help = "The GM may buy each 1 that a hero rolls, and the hero gains a plot point.",
  who = "hero",
  gm = true,
  routine = true,
  options = {
    { "doom-add", "doom gains a die" },
    { "doom-step", "doom's smallest die steps up" },
    { "doom-one", "doom gains one larger die for them all, and the hero one plot point" },
    { "ignore", "nothing, and no plot point" },
  },
  check = function(answer)
    if answer == "doom-step" and #scene.doom == 0 then
      return "the doom pool has no die to step up; use doom-add"
    end
  end,
  suggest = "doom-add",
}

local function buy(about)
  local answer = peril.ask("opportunity", about)
  if answer == "ignore" then
    return 1
  end
  peril.because "an opportunity"
  if answer == "doom-add" then
    scene.doom = scene.doom + peril.rules.doom_die
  elseif answer == "doom-one" then
    scene.doom = scene.doom + peril.rules.doom_die:step(about.left - 1)
  elseif answer == "doom-step" and scene.doom:lowest() == ladder.top() then
    peril.detail("Doom's smallest die would go past %s, and stays", ladder.top())
  elseif answer == "doom-step" then
    scene.doom = scene.doom:step_up "lowest"
  end
  points.earn(about.hero, "an opportunity")
  return answer == "doom-one" and about.left or 1
end

---How many opportunities a rolled hand has.
---@param side heroic.Side
---@return integer
function opportunities.count(side)
  local face = side.opportunity or 1
  return side.hand:tally(face == 1 and ONES or { { counter = "opportunity", to = face } }, "opportunity")
end

---Settles the opportunities in a rolled hand. The GM buys a hero's now; the GM's wait for the seize command.
---@param side heroic.Side with no actor, for the doom pool
function opportunities.settle(side)
  local count = opportunities.count(side)
  if count == 0 then
    return
  elseif not side.actor or not is(side.actor, "hero") then
    scene.openings = scene.openings + count
    return
  end
  local about = { hero = side.actor, any_hazard = true, count = count, left = count, first = true }
  for _, target in ipairs(side.targets) do
    if not about.hazard and is(target, "hazard") then
      about.hazard = target
    end
  end
  while about.left > 0 do
    about.left, about.first = about.left - buy(about), false
  end
end

return opportunities
