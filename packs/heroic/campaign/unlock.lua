local sheet_check = require "rules/sheet-check"
local unlockables = require "campaign/unlockables"
local xp = require "campaign/xp"

local function prices_of(about)
  return peril.rules.unlockables[about.unlockable].prices
end

local function price_of(about, amount)
  for _, price in ipairs(prices_of(about)) do
    if price.xp == amount then
      return peril.copy(price)
    end
  end
end

local HERO = {
  id = "hero",
  type = "entity",
  kinds = "hero",
  prompt = "Who spends XP?",
  check = function()
    return not next(peril.rules.unlockables) and "this story has no unlockables; buy lists what else XP buys" or nil
  end,
}

local UNLOCKABLE = {
  id = "unlockable",
  prompt = "On what?",
  who = "hero",
  options = function()
    local options = {}
    for name, unlockable in pairs(peril.rules.unlockables) do
      table.insert(options, { name, unlockable.text })
    end
    return options
  end,
  check = function(name)
    local unlockable = peril.rules.unlockables[name]
    for key, word in pairs(unlockable.requires_story or {}) do
      if not peril.same(peril.scene.story[key] or "", word) then
        return ("%s requires: %s"):format(name, unlockable.requires or ("scene.story.%s is %s"):format(key, word))
      end
    end
  end,
}

local PRICE = {
  id = "price",
  type = "int",
  prompt = "For how many XP?",
  who = "hero",
  options = function(about)
    local options = {}
    for i, price in ipairs(prices_of(about)) do
      options[i] = { price.xp, unlockables.gives(price) }
    end
    return options
  end,
  suggest = function(about)
    return prices_of(about)[1].xp
  end,
}

peril.question "earned" {
  type = "bool",
  prompt = function(about)
    return ("It requires: %s. Is that so?"):format(about.requires)
  end,
  gm = true,
  suggest = true,
}

-- A requirement that the story does not record is for the GM to judge.
local function check_requirement(name)
  local unlockable = peril.rules.unlockables[name]
  local recorded = next(unlockable.requires_story or {})
  if unlockable.requires and not recorded and not peril.ask("earned", { requires = unlockable.requires }) then
    peril.refuse("%s requires: %s", name, unlockable.requires)
  end
end

-- A dearer price replaces a cheaper one that is still in force.
local function make_room(hero, name, price)
  local held = hero.unlocked[name]
  if held and held.xp >= price.xp then
    peril.refuse("%s already has %s, %s", hero, name, unlockables.LASTS[held.lasts])
  elseif held then
    unlockables.take_back(hero, name)
  end
end

peril.command "unlock" {
  help = "Spends XP on one of the story's unlockables, at any time between rolls. The buy command lists them.",
  usage = "unlock HERO UNLOCKABLE [XP]",
  player = "hero",
  questions = { HERO, UNLOCKABLE, PRICE },
  run = function()
    local hero, name = peril.ask "hero", peril.ask "unlockable"
    local price = price_of({ unlockable = name }, peril.ask "price")
    make_room(hero, name, price)
    xp.spend(hero, price.xp, name)
    check_requirement(name)
    peril.say("%s", peril.rules.unlockables[name].text)
    peril.tell("%s unlocks %s: %s", hero, name, unlockables.gives(price))
    peril.because("%s", name)
    unlockables.grant(hero, name, price)
    local problem = sheet_check.problem(hero)
    if problem then
      peril.refuse("%s", problem)
    end
  end,
}
