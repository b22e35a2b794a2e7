-- Bookkeeping for the doom pool and for hazards' pools.

local hazard = require "hazards:hazard"
local ledger = require "rules/ledger"
local points = require "rules/points"

local DICE = { id = "dice", type = "dice", ladder = true, rest = true, gm = true, prompt = "Which dice?" }

local function changed(dice, verb, title)
  if verb == "clear" then
    return peril.dice()
  end
  local named = peril.ask "dice"
  if verb == "add" then
    return dice + named
  end
  local left = points.without(dice, named, title)
  for _, die in ipairs(verb == "remove" and {} or named:list()) do
    local stepped, over = die:step(verb == "stepup" and 1 or -1)
    if over ~= 0 or not stepped then
      peril.detail(stepped and "A %s would go past %s, and stays" or "A %s goes below %s, and is gone", die, die)
    end
    left = left + (stepped or "none")
  end
  return left
end

local function change_doom(verb)
  peril.scene.doom = changed(peril.scene.doom, verb, "the doom pool")
end

peril.command "doom" {
  help = "Changes the doom pool.",
  example = "doom add 6 2d8",
  usage = "doom add|remove|stepup|stepdown|clear [DICE…]",
  questions = { ledger.VERB, DICE },
  run = function()
    change_doom(peril.ask "change")
  end,
}

peril.command "pool" {
  help = "Changes the doom pool or a hazard's. A hazard that is left with no dice is defeated.",
  example = "pool add doom 6 2d8",
  usage = "pool add|remove|stepup|stepdown|clear doom|HAZARD [DICE…]",
  questions = {
    ledger.VERB,
    {
      id = "which",
      prompt = "Which pool?",
      gm = true,
      options = function()
        local names = { "doom" }
        for _, h in ipairs(peril.in_play "hazard") do
          table.insert(names, h.name)
        end
        return names
      end,
    },
    DICE,
  },
  run = function()
    local verb, name = peril.ask "change", peril.ask "which"
    if name == "doom" then
      return change_doom(verb)
    end
    local target = peril.find(name)
    hazard.set_pool(target, changed(target.pool, verb, name .. "'s pool"))
  end,
}
