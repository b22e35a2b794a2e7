-- The words of a pool: plain dice, a trait's name, or NAME:DICE.

local sheet = require "rules/sheet"

local notation = {}

local LADDER = { ["4"] = true, ["6"] = true, ["8"] = true, ["10"] = true, ["12"] = true }
local MOST_DICE = 1000

---Reads a word such as "2d8", "6" or "d10+d6". For a word that is not dice it returns nothing.
---@param word string
---@return peril.Dice? dice
---@return string? problem
function notation.dice(word)
  if not word:find "^[%ddD+ ]*[%d+][%ddD+ ]*$" then
    return
  end
  local dice = peril.dice()
  for term in (word:gsub(" *%+ *", " ") .. " "):gmatch "([^ ]*) " do
    local count, sides = term:match "^(%d*)[dD](%d+)$"
    count, sides = tonumber(count or "") or 1, sides or term
    if not LADDER[sides] then
      return nil, ("%s cannot be in a pool, whose dice are d4, d6, d8, d10 and d12"):format(term == "" and word or term)
    elseif #dice + count > MOST_DICE then
      return nil, ("%s is too many dice; the limit is 1,000"):format(word)
    end
    dice = dice + peril.dice(count, tonumber(sides))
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
  local e = { actor = actor, name = trait.name, die = trait.die, forms = { trait.die } }
  if trait.sort == "distinction" then
    e.forms[2] = peril.rules.hindrance_die
  elseif trait.sort == "specialty" then
    e.forms = { trait.die, unpack(notation.splits(trait.die, "d6")) }
  end
  peril.emit("recast", e)
  local dice = notation.dice(typed)
  if dice and peril.contains(e.forms, dice) then
    return dice
  end
  return nil, ("%s can be %s, but not %s"):format(trait.name, peril.join(e.forms, "or"), typed)
end

---A push or a stunt, as a trait.
---@param sort "push"|"stunt"
---@return heroic.Trait
function notation.boost(sort)
  return { name = sort, sort = sort, die = peril.rules[sort .. "_die"] }
end

local function find_trait(side, word)
  local traits, names = sheet.traits(side), {}
  for i, trait in ipairs(traits) do
    if trait.name == word then
      return trait
    end
    names[i] = trait.name
  end
  names[#traits + 1], names[#traits + 2] = "push", "stunt"
  local name, problem = peril.match(word, names)
  if name == "push" or name == "stunt" then
    return notation.boost(name)
  elseif name then
    return find_trait(side, name)
  elseif sheet.on_paper(side.actor) and not problem:find "could be" then
    problem = ("%s is neither dice nor a trait; a sheet on paper gives dice, as in d10 2d8"):format(word)
  end
  return nil, ("for %s, %s"):format(side.actor.name, problem)
end

---Reads one word of a side's pool.
---@param side heroic.Side
---@param word string
---@return peril.Dice? dice
---@return heroic.Trait? trait nil for plain dice
---@return string? problem
function notation.read(side, word)
  local dice, problem = notation.dice(word)
  if dice or problem then
    return dice, nil, problem
  end
  local name, form = word:match "^([^:]+):(.*%d)$"
  local trait, unknown = find_trait(side, name or word)
  if not trait then
    return nil, nil, unknown
  elseif trait.sort == "power" and peril.contains(side.actor.shut_down, trait.name) then
    return nil, nil, trait.name .. " is shut down; it returns between scenes, or with seize"
  elseif form then
    dice, problem = recast(side.actor, trait, form)
    return dice, trait, problem
  end
  return trait.die, trait
end

return notation
