-- The words of a pool: plain dice, a trait's name, NAME:DICE, or an SFX.

local ladder = require "rules/ladder"
local sheet = require "rules/sheet"
local traits = require "rules/traits"

local notation = {}

local MOST_DICE = 1000

---Reads a word such as "2d8", "6" or "d10+d6". For a word that is not dice it returns nothing.
---@param word string
---@return peril.Dice? dice
---@return string? problem
function notation.dice(word)
  if not word:find "^[%ddDwW+ ]*[%d+][%ddDwW+ ]*$" then
    return
  elseif word:find "%a" and (word .. " "):find "%+ *%d+[ +]" then
    return nil, ("%s could be a sum or more dice; a pool has only dice, so write each with its d"):format(word)
  end
  local dice = peril.dice()
  for term in (word:gsub(" *%+ *", " ") .. " "):gmatch "([^ ]*) " do
    local count, sides = term:match "^(%d*)%a(%d+)$"
    local die = ladder.die(tonumber(sides or term:match "^%d+$" or ""))
    count = tonumber(count or "") or 1
    if not die then
      local sizes = peril.rules.ladder:list()
      table.sort(sizes)
      return nil, ("%s cannot be in a pool, whose dice are %s"):format(
        term == "" and word or term, peril.join(sizes, "and"))
    elseif #dice + count > MOST_DICE then
      return nil, ("%s is too many dice; the limit is 1,000"):format(word)
    end
    dice = dice + peril.dice(count, die.sides)
  end
  return dice
end

---The ways to split a die: two dice one step smaller, or three two steps smaller.
---@param die peril.Dice
---@param least peril.Dice|string the smallest die allowed
---@return peril.Dice[]
function notation.splits(die, least)
  local forms = {}
  for count = 2, 3 do
    local part = die:step(1 - count)
    if part and part >= peril.dice(least) then
      table.insert(forms, peril.dice(count, part.sides))
    end
  end
  return forms
end

local function recast(actor, trait, typed)
  local forms = { trait.die }
  if trait.sort == "distinction" then
    forms[2] = peril.rules.hindrance_die
  elseif trait.sort == "specialty" then
    forms = { trait.die, unpack(notation.splits(trait.die, "d6")) }
  elseif #trait.die == 1 then
    local e = { actor = actor, name = trait.name, die = trait.die, forms = forms }
    peril.emit("recast", e)
    forms = e.forms
  end
  local dice = notation.dice(typed)
  if dice and peril.contains(forms, dice) then
    return dice
  end
  return nil, ("%s can be %s, but not %s"):format(trait.name, peril.join(forms, "or"), typed)
end

local function exact_trait(side, word)
  return traits.of(side).by_word[word]
end

local function matching_trait(side, typed)
  local words, fits = { "push", "stunt" }, false
  for i, trait in ipairs(traits.of(side).list) do
    table.insert(words, i, trait.word)
    fits = fits or peril.match(typed, { trait.word }) ~= nil
  end
  local word, problem = peril.match(typed, words)
  if word then
    return exact_trait(side, word) or sheet.boost(word)
  elseif sheet.on_paper(side.actor) and not fits then
    problem = ("%s is neither dice nor a trait; a sheet on paper gives dice, as in d10 2d8"):format(typed)
  end
  return nil, ("for %s, %s"):format(side.actor.name, problem), fits
end

local function names_slot(actor, word)
  for _, slot in ipairs(peril.traits(actor)) do
    if peril.same(slot.key, word) then
      return true
    end
  end
  return false
end

local function usable(side, trait, form)
  if trait.shut_down then
    return nil, nil, ("%s is shut down; show %s says how it returns"):format(trait.name, notation.word(side.actor.name))
  elseif form then
    local dice, problem = recast(side.actor, trait, form)
    return dice, trait.sort == "distinction" and dice and exact_trait(side, trait.word .. ":" .. dice) or trait, problem
  end
  return trait.die, trait
end

---Reads one word of a side's pool. For the name of an SFX it returns nothing.
---@param side heroic.Side
---@param word string
---@return peril.Dice? dice
---@return heroic.Trait? trait nil for plain dice
---@return string? problem
function notation.read(side, word)
  local trait = exact_trait(side, word)
  if trait then
    return usable(side, trait)
  end
  local dice, problem = notation.dice(word)
  if dice or problem then
    return dice, nil, problem
  end
  local name, form = word:match "^(.+):([^:]+)$"
  name = name or word
  trait = exact_trait(side, name)
  if not trait and names_slot(side.actor, name) then
    return nil
  elseif not trait then
    local ambiguous
    trait, problem, ambiguous = matching_trait(side, name)
    if not trait and not ambiguous and sheet.find_slot(sheet.slots(side.actor), name) then
      return nil
    end
  end
  if not trait then
    return nil, nil, problem
  end
  return usable(side, trait, form)
end

---A name as one word of a command line: "Nell Downpour" is nell-downpour.
---@param name string
---@return string
function notation.word(name)
  if name:find "[^%w%s%-\128-\255]" then
    return '"' .. name .. '"'
  end
  return (name:lower():gsub("%s+", "-"))
end

return notation
