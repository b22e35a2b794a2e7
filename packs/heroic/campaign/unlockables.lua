-- Unlockables: what a story offers for XP, what each gives, and how long it lasts.

local harm = require "rules/harm"
local powers = require "rules/powers"
local sheet = require "rules/sheet"
local shutdown = require "rules/shutdown"

local unlockables = {}

---One way to buy an unlockable, as the setting unlockables has it.
---@class heroic.Price
---@field xp integer
---@field lasts "scene"|"act"|"good"
---@field text? string
---@field assets? table<string, peril.Dice>
---@field ally? string the id of a hero's definition
---@field power_sets? table<string, table<string, peril.Dice>>
---@field sfx? table<string, table>
---@field story? table<string, string>

---How long something lasts, in words.
unlockables.LASTS = { scene = "for the scene", act = "for the act", good = "for good" }

---What a price gives, and for how long.
---@param price heroic.Price
---@return string
function unlockables.gives(price)
  local parts = { price.text }
  if not price.text then
    for name, die in pairs(price.assets or {}) do
      table.insert(parts, name .. " " .. die)
    end
    parts[#parts + 1] = price.ally and peril.title(price.ally)
    for _, field in ipairs { "power_sets", "sfx" } do
      for name in pairs(price[field] or {}) do
        table.insert(parts, peril.title(name))
      end
    end
  end
  return (#parts > 0 and peril.join(parts, "and") .. ", " or "") .. unlockables.LASTS[price.lasts]
end

---An unlockable's text, requirement and prices.
---@param unlockable { text: string, requires: string?, prices: heroic.Price[] }
---@return string
function unlockables.describe(unlockable)
  local parts = { unlockable.text, unlockable.requires and ("Requires: %s."):format(unlockable.requires) }
  for _, price in ipairs(unlockable.prices) do
    table.insert(parts, ("%d XP: %s."):format(price.xp, unlockables.gives(price)))
  end
  return table.concat(parts, " ")
end

---Whether a hero has a power set only until an unlockable runs out.
---@param hero peril.Entity
---@param set string
---@return boolean
function unlockables.lends(hero, set)
  for _, held in pairs(hero.unlocked) do
    if held.lasts ~= "good" and peril.contains(held.power_sets or {}, set) then
      return true
    end
  end
  return false
end

-- It returns the names of what it gave.
local function give(hero, field, things)
  for name, thing in pairs(things or {}) do
    if hero[field][name] then
      peril.refuse("%s already has %s", hero, name)
    end
    hero[field][name] = thing
  end
  return sheet.names(things or {})
end

---Gives a hero what a price buys. If it is bought in a transition scene, its time starts with the next action scene.
---@param hero peril.Entity
---@param name string
---@param price heroic.Price
function unlockables.grant(hero, name, price)
  local held = { xp = price.xp, lasts = price.lasts, waiting = peril.scene.transition }
  for _, field in ipairs { "assets", "power_sets", "sfx" } do
    held[field] = give(hero, field, price[field])
  end
  if price.ally then
    held.ally = peril.add(price.ally, { ally_of = hero.name }).name
  end
  for key, word in pairs(price.story or {}) do
    peril.scene.story[key] = word
  end
  hero.unlocked[name] = held
end

local function take_set(hero, set)
  for _, power in ipairs(powers.names(hero, set)) do
    shutdown.restore(hero, power)
  end
  shutdown.restore(hero, set)
  hero.power_sets[set] = nil
end

---Takes away what an unlockable gave.
---@param hero peril.Entity
---@param name string
function unlockables.take_back(hero, name)
  local held = peril.copy(hero.unlocked[name])
  hero.unlocked[name] = nil
  for _, key in ipairs(held.sfx or {}) do
    hero.sfx[key] = nil
  end
  for _, set in ipairs(held.power_sets or {}) do
    take_set(hero, set)
  end
  for _, asset in ipairs(held.assets or {}) do
    harm.clear(hero, "assets", asset)
  end
  local ally = held.ally and peril.find(held.ally, true)
  if ally then
    peril.remove(ally)
  end
end

local function each_held(visit)
  for _, hero in ipairs(peril.all "hero") do
    for _, name in ipairs(sheet.names(hero.unlocked)) do
      visit(hero, name, hero.unlocked[name])
    end
  end
end

local function run_out(hero, name)
  peril.tell("%s's %s has run out", hero, name)
  unlockables.take_back(hero, name)
end

---Ends those that lasted a scene, and keeps the assets of the others. Outside an act, a scene counts as one.
function unlockables.start_scene()
  local scene = peril.scene
  each_held(function(hero, name, held)
    if not held.waiting and (held.lasts == "scene" or held.lasts == "act" and scene.act == 0) then
      return run_out(hero, name)
    end
    for _, asset in ipairs(held.assets or {}) do
      hero.asset_lasts[asset] = hero.assets[asset] and "next-scene" or nil
    end
  end)
end

---Ends those that lasted the act.
function unlockables.end_act()
  each_held(function(hero, name, held)
    if held.lasts == "act" and not held.waiting then
      run_out(hero, name)
    end
  end)
end

-- What goes wrong in doing something, which is taken back either way.
local function problem_with(attempt, ...)
  local worked = false
  local _, problem = pcall(function(...)
    attempt(...)
    worked = true
    error "only a trial"
  end, ...)
  if not worked then
    return (tostring(problem):gsub("^.-%.lua:%d+: ", "")) -- the mistake is in the story, not at that line
  end
end

-- An SFX outside the price's own power sets may name its buyer's powers, so it need only be a trait.
local function try_sfx(price, key)
  local slot = price.sfx[key]
  if slot.set and price.power_sets and peril.contains(sheet.names(price.power_sets), slot.set) then
    peril.add("villain", { name = "Its buyer", power_sets = price.power_sets, sfx = { [key] = slot } })
  elseif not (slot.when or slot.text or peril.is_trait(slot.trait or key)) then
    peril.add("villain", { name = "Its buyer", sfx = { [key] = slot } })
  end
end

local function check_price(name, price)
  local function check(what, problem)
    if problem then
      peril.refuse("the unlockable %s, at %d XP, cannot give %s: %s", name, price.xp, what, problem)
    end
  end
  if price.ally then
    check("its ally", problem_with(peril.add, price.ally, { name = "Its ally" }))
  end
  for key in pairs(price.sfx or {}) do
    check("the SFX " .. key, problem_with(try_sfx, price, key))
  end
end

-- A mistake shows as a scene starts, and so to `peril check`, rather than when someone has saved up for it.
local function check_prices()
  for name, unlockable in pairs(peril.rules.unlockables) do
    for _, price in ipairs(unlockable.prices) do
      check_price(name, peril.copy(price))
    end
  end
end

-- The first round starts after the scene's setup, which may have begun a new act.
peril.rule "unlockables" {
  before = { scene_start = check_prices },
  on = {
    round_start = function(_, e)
      if e.round == 1 and not peril.scene.transition then
        each_held(function(_, _, held)
          held.waiting = false
        end)
      end
    end,
  },
}

return unlockables
