-- Reading the phrases that a one-off trait is made of, such as "step up Bolt" or "doom gains d6".
--
-- A block is one form of phrase, such as "doom gains {die}", with what it does. A phrase takes the first block
-- whose form it fits. A word in braces stands for a value, and one of the readers below checks it.

local notation = require "rules/notation"
local powers = require "rules/powers"
local sfx = require "sfx"
local sheet = require "rules/sheet"

local phrases = {}

---One use of a one-off trait.
---@class heroic.Use
---@field trait peril.Trait
---@field owner peril.Entity
---@field stage string pool, rolled, held, suffer, guard, resource, turn, scene or any; later, after
---@field roll? heroic.Side its owner's roll, if there is one
---@field blow? table the attack, or the event inflict, that its owner or their ally faces
---@field die? peril.Dice that blow's effect die
---@field event? peril.Event
---@field forced? boolean the GM has forced it, so it earns nothing

---@class heroic.Block
---@field [1] string its form
---@field stages? string[] when it makes sense, if not at any time
---@field can? fun(use: heroic.Use, ...: any): any whether it holds, or could be done now
---@field run? fun(use: heroic.Use, ...: any)
---@field harsh? boolean a cost that a bot would not pay
---@field adds? boolean it adds dice, and so runs before what changes them
---@field earns? boolean it gains plot points

---A phrase that has been read.
---@class heroic.Step
---@field text string
---@field block heroic.Block
---@field values any[]

local function largest_power(who)
  local largest
  for _, trait in ipairs(peril.is(who, "character") and sheet.printed(who) or {}) do
    if trait.sort == "power" and not peril.contains(who.shut_down, trait.name) then
      largest = (not largest or trait.die[1] > largest) and trait.die[1] or largest
    end
  end
  for _, die in pairs(peril.is(who, "hazard") and who.powers or {}) do
    largest = (not largest or die > largest) and die or largest
  end
  return largest
end

local function opponents_power(use, name)
  local opponent = use.blow and use.blow.actor or use.roll and use.roll.targets[1]
  if not opponent then
    return nil
  elseif peril.same(name, "power") then
    return largest_power(opponent)
  elseif peril.is(opponent, "hazard") then
    return opponent.powers[name]
  end
  return (select(3, powers.find(opponent, name)))
end

local function highest_roll(use)
  local highest
  for _, d in ipairs(use.roll.hand) do
    if not highest or d.face > highest.face then
      highest = d
    end
  end
  return highest and highest.die
end

-- The dice that a phrase can stand for, beside a plain size or a power's name.
local DICE = {
  { "your {track} stress", run = function(use, track)
    return use.owner.stress[track]
  end },
  { "your effect die", stages = { "held", "after" }, run = function(use)
    return use.roll.dice[1]
  end },
  { "your highest roll", stages = { "rolled", "held", "after" }, run = highest_roll },
  { "their effect die", run = function(use)
    return use.die
  end },
  { "their {text}", run = opponents_power },
}

local function not_on_sheet(self, noun, text)
  local names = powers.names(self.owner)
  return nil, ("%s has no %s called %s; its powers are %s"):format(
    self.owner, noun, text, #names > 0 and peril.join(names, "and") or "none")
end

local function one_of(noun, text, names)
  for _, name in ipairs(names) do
    if peril.same(name, text) then
      return name
    end
  end
  return nil, ("%s is not %s; give %s"):format(text, noun, peril.join(names, "or"))
end

-- Each reader returns a value, or nil and what is wrong.
local READERS = {}

function READERS.text(text)
  return text
end

function READERS.number(text)
  return text:find "^[1-9]$" and tonumber(text), text .. " is not a number from 1 to 9"
end

function READERS.track(text)
  return one_of("a stress track", text, sfx.TRACKS)
end

function READERS.harm(text)
  return one_of("something to recover from", text, { "stress", "trauma" })
end

function READERS.effects(text)
  local list = {}
  for word in text:gsub(" and ", " "):gsub(" or ", " "):gmatch "[^, ]+" do
    local effect, problem = one_of("an effect", word, { "complication", "asset", "recovery", unpack(sfx.TRACKS) })
    if not effect then
      return nil, problem
    end
    table.insert(list, effect)
  end
  return list
end

function READERS.affiliation(text)
  return one_of("an affiliation", text, peril.rules.affiliations)
end

function READERS.dice(text)
  local dice, problem = notation.dice(text)
  return dice, problem or text .. " is not dice, such as 2d8"
end

function READERS.power(text, self)
  local _, power = powers.find(self.owner, text)
  if not power then
    return not_on_sheet(self, "power", text)
  end
  return power
end

-- A power, a set or an SFX, as its sort and its name.
function READERS.part(text, self)
  if peril.same(text, "the set") then
    return { sort = "set", name = sfx.set_of(self) }
  end
  local sort, name = sfx.find(self, text)
  if not sort then
    return not_on_sheet(self, "power, power set or SFX", text)
  end
  return { sort = sort, name = name }
end

-- A die is not known until the trait is used, so its value is a function of the use.
function READERS.die(text, self, stage)
  text = text:gsub("^[Aa] ([dD]%d)", "%1")
  local plain, problem = notation.dice(text)
  local _, power = powers.find(self.owner, text)
  if problem or plain and #plain ~= 1 then
    return nil, problem or text .. " is several dice; give a phrase for each"
  elseif plain or power then
    return function()
      return plain or sfx.printed(self, power)
    end
  end
  local step, unread = phrases.read(DICE, text, self, stage)
  if not step then
    return nil, unread or ("%s is not a die; give a size such as d6, a power, or one of: %s"):format(
      text, phrases.forms(DICE))
  end
  return function(use)
    return step.block.run(use, unpack(step.values))
  end
end

---Blocks as a newcomer would write them: "doom gains DIE; step back POWER".
---@param blocks heroic.Block[]
---@return string
function phrases.forms(blocks)
  local forms = {}
  for i, block in ipairs(blocks) do
    forms[i] = block[1]:gsub("{(%a+)}", string.upper):gsub("PART", "POWER-SET-OR-SFX"):gsub("HARM", "stress|trauma")
  end
  return table.concat(forms, "; ")
end

-- A form as a Lua pattern that ignores case, with the names of its values.
local function compile(form)
  local names = {}
  local pattern = form:gsub("{(%a+)}", function(name)
    table.insert(names, name)
    return "\1"
  end):gsub("%a", function(letter)
    return "[" .. letter:lower() .. letter:upper() .. "]"
  end):gsub("\1", "(.-)")
  return { pattern = "^" .. pattern .. "$", names = names }
end

---Makes a list of blocks ready to read phrases with, and returns it.
---@param blocks heroic.Block[]
---@return heroic.Block[]
function phrases.vocabulary(blocks)
  -- The first block whose form a phrase fits, with the words that stand for its values.
  blocks.fit = peril.memo(function(text)
    for _, block in ipairs(blocks) do
      local start = block[1]:match "^[^{]*"
      local form = text:sub(1, #start):lower() == start:lower() and compile(block[1])
      local words = form and { text:match(form.pattern) }
      if words and words[1] then
        return { block = block, names = form.names, words = words }
      end
    end
  end)
  return blocks
end

phrases.vocabulary(DICE)

local WHEN = {
  pool = "pool (or action, attack, reaction, asset or recovery)",
  suffer = "about to suffer",
  guard = "ally attacked",
  resource = "resource made",
  after = "a phrase in after",
}

---Reads one phrase that offers no choice. It returns nothing if the phrase fits no form.
---@param blocks heroic.Block[]
---@param text string
---@param self peril.Trait
---@param stage string
---@return heroic.Step? step
---@return string? problem
function phrases.read(blocks, text, self, stage)
  local found = blocks.fit(text)
  if not found then
    return nil
  end
  local block, values = found.block, {}
  if block.stages and not peril.contains(block.stages, stage) then
    local moments = {}
    for i, allowed in ipairs(block.stages) do
      moments[i] = WHEN[allowed] or allowed
    end
    return nil, ("%s makes sense only with when = %s"):format(text, peril.join(moments, "or"))
  end
  for i, name in ipairs(found.names) do
    local value, problem = READERS[name](found.words[i], self, stage)
    if not value then
      return nil, problem
    end
    values[i] = value
  end
  return { text = text, block = block, values = values }
end

return phrases
