-- Reading a one-off trait's slot into steps, saying what is wrong with it, and putting it into words.

local choices = require "one-offs/choices"
local phrases = require "one-offs/phrases"

local read = {}

local COSTS = phrases.vocabulary(require "one-offs/costs")

local BLOCKS = {
  ["if"] = phrases.vocabulary(require "one-offs/conditions"),
  cost = COSTS,
  gain = phrases.vocabulary(require "one-offs/gains"),
  after = COSTS,
  restrict = phrases.vocabulary(require "one-offs/restrictions"),
}

local PARTS = { "if", "cost", "gain", "after", "restrict" }

-- Each `when`, with its stage and how a sentence starts.
local MOMENTS = {
  { "pool", "pool", "In any roll" },
  { "action", "pool", "In an action" },
  { "attack", "pool", "In an attack" },
  { "reaction", "pool", "In a reaction" },
  { "asset", "pool", "When making an asset" },
  { "recovery", "pool", "In a recovery" },
  { "rolled", "rolled", "Once the dice are rolled" },
  { "held", "held", "After holding against an attack" },
  { "about to suffer", "suffer", "When about to suffer an effect" },
  { "ally attacked", "guard", "When an ally is attacked" },
  { "resource made", "resource", "When making a resource" },
  { "own turn", "turn", "On your turn" },
  { "scene start", "scene", "When a scene starts" },
  { "scene end", "scene", "When a scene ends" },
  { "any time", "any", "At any time" },
}

---The values of `when`, and the stage of each.
read.WHEN, read.STAGE = {}, {}

local OPENING = {}
for i, moment in ipairs(MOMENTS) do
  read.WHEN[i], read.STAGE[moment[1]], OPENING[moment[1]] = moment[1], moment[2], moment[3]
end

local OUTCOMES = { "always", "on failure", "on trauma" }

-- The phrases of `after` as pairs of an outcome and a cost. Outside brackets, the comma has made two phrases of one.
local function afters(self)
  local list, text = {}, ""
  for _, item in ipairs(self.after) do
    text = text == "" and item or text .. ", " .. item
    if not peril.contains(OUTCOMES, text) then
      local pair = { text = text }
      for _, outcome in ipairs(OUTCOMES) do
        if text:lower():find("^" .. outcome .. "[,: ]") then
          pair = { outcome = outcome, text = text:sub(#outcome + 1):gsub("^[,: ]+", "") }
        end
      end
      table.insert(list, pair)
      text = ""
    end
  end
  list[#list + 1] = text ~= "" and { text = text } or nil
  return list
end

local function items(self, part)
  if part == "after" then
    return afters(self)
  end
  local list = {}
  for i, text in ipairs(self[part]) do
    list[i] = { text = text }
  end
  return list
end

---A phrase of a trait, with each step that it could mean.
---@class heroic.Item
---@field text string
---@field steps heroic.Step[]
---@field outcome? string in `after`: always, on failure or on trauma

---Reads one part of a trait.
---@param self peril.Trait
---@param part "if"|"cost"|"gain"|"after"|"restrict"
---@return heroic.Item[]? items
---@return string? problem
function read.part(self, part)
  local list = items(self, part)
  for _, item in ipairs(list) do
    local problem
    if part == "after" and not item.outcome then
      problem = "it must start with " .. peril.join(OUTCOMES, "or") .. ", and then give a cost"
    else
      local stage = part == "after" and part or read.STAGE[self.when]
      item.steps, problem = choices.read(BLOCKS[part], item.text, self, stage)
    end
    if not item.steps then
      problem = problem or "it is none of: " .. phrases.forms(BLOCKS[part])
      return nil, ("%s's %s has %q, but %s"):format(self.name, part, item.text, problem)
    end
  end
  return list
end

local function shape_problem(self)
  local stage, acts = read.STAGE[self.when], #self.cost + #self.gain + #self.after > 0
  if not stage then
    local has_blocks = acts or #self["if"] + #self.restrict > 0 or self.forced
    return has_blocks and "needs a when: " .. peril.join(read.WHEN, "or")
  elseif #self.restrict > 0 and (acts or stage ~= "pool") then
    return 'has restrict, which takes when = "pool" or a kind of roll, and an if, but no cost, gain or after'
  elseif not acts and #self.restrict == 0 then
    return "does nothing; give it a gain or a cost or, to keep it as words, a text and no when"
  elseif #self.after > 0 and stage ~= "pool" and stage ~= "rolled" then
    return "has after, which follows a roll; give it a when such as action, or make those costs"
  elseif self.forced and stage == "any" then
    return "is forced, so it needs a moment; any time is for what its owner chooses"
  end
end

---What is wrong with a one-off trait, or nil.
---@param self peril.Trait
---@return string?
function read.problem(self)
  local problem = shape_problem(self)
  if problem then
    return self.name .. " " .. problem
  end
  for _, part in ipairs(PARTS) do
    local list, unread = read.part(self, part)
    if not list then
      return unread
    end
  end
end

---A trait's `if`, as the words that follow "if".
---@param self peril.Trait
---@return string
function read.conditions(self)
  local list = {}
  for i, text in ipairs(self["if"]) do
    list[i] = text:gsub("^[Aa]sk (.*)$", "the table agrees (%1)")
  end
  return peril.join(list, "and")
end

---What a trait costs, with what follows its roll.
---@param self peril.Trait
---@return string?
function read.costs(self)
  local list = { #self.cost > 0 and peril.join(self.cost, "and") or nil }
  for _, pair in ipairs(afters(self)) do
    table.insert(list, (pair.outcome == "always" and "afterwards" or pair.outcome or "") .. ", " .. pair.text)
  end
  return #list > 0 and table.concat(list, "; ") or nil
end

---A one-off trait as a sheet would word it.
---@param self peril.Trait
---@return string
function read.sentence(self)
  local opening = OPENING[self.when] .. (#self["if"] > 0 and ", if " .. read.conditions(self) or "")
  local gains, costs = peril.join(#self.restrict > 0 and self.restrict or self.gain, "and"), read.costs(self)
  local text = ("%s: %s."):format(opening, gains ~= "" and gains or costs)
  if costs and gains ~= "" then
    text = ("%s Cost: %s."):format(text, costs)
  end
  return self.forced and text .. " It cannot be declined." or text
end

return read
