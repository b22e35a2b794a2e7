-- A phrase may leave a choice open: "this or that", "a power", "your stress" or "amplify".

local phrases = require "one-offs/phrases"
local powers = require "rules/powers"
local sfx = require "sfx"

local choices = {}

local function each(list, before, after)
  local texts = {}
  for i, item in ipairs(list) do
    texts[i] = before .. item .. after
  end
  return texts
end

-- The phrases that settle the first open choice in a phrase, or nil if it leaves none.
local function settle_one(text, self)
  local before, first, second, after = text:match "^(.- )(%a+) or (%a+)( %a+.*)$"
  if before and peril.contains(sfx.TRACKS, first) and peril.contains(sfx.TRACKS, second) then
    return each({ first, second }, before, after)
  end
  for _, harm in ipairs { "stress", "trauma" } do
    before, after = text:match("^(.*[Yy]our )(" .. harm .. ".*)$")
    if before then
      return each(sfx.TRACKS, before, " " .. after)
    end
  end
  before, after = text:match "^(.-)%f[%a][Aa] power%f[%A](.*)$"
  if before then
    return each(powers.names(self.owner, self.set), before, after)
  end
  after = text:match "^[Aa]mplify( .+)$"
  return after and each({ "double", "step up" }, "", after)
end

local function add_steps(steps, blocks, text, self, stage)
  local settled = settle_one(text, self)
  if not settled then
    local step, problem = phrases.read(blocks, text, self, stage)
    steps[#steps + 1] = step
    return step ~= nil, problem
  elseif #settled == 0 then
    return false, ("%s has no power for it to choose"):format(self.owner)
  end
  for _, other in ipairs(settled) do
    local ok, problem = add_steps(steps, blocks, other, self, stage)
    if not ok then
      return false, problem
    end
  end
  return true
end

local function read_all(blocks, texts, self, stage)
  local steps = {}
  for _, text in ipairs(texts) do
    local ok, problem = add_steps(steps, blocks, text, self, stage)
    if not ok then
      return nil, problem
    end
  end
  return steps
end

local function split_at_or(text)
  local parts = {}
  for part in (text .. " or "):gmatch "(.-),? or " do
    local last, first = (parts[#parts] or ""):match "%a+$", part:match "^%a+"
    -- "mental or emotional stress" is one phrase.
    if last and first and peril.contains(sfx.TRACKS, last) and peril.contains(sfx.TRACKS, first) then
      parts[#parts] = parts[#parts] .. " or " .. part
    else
      table.insert(parts, part)
    end
  end
  return parts
end

---Reads a phrase as each of the steps that it could mean.
---@param blocks heroic.Block[]
---@param text string
---@param self peril.Trait
---@param stage string
---@return heroic.Step[]? steps
---@return string? problem nil, with no steps, if it fits no form
function choices.read(blocks, text, self, stage)
  text = text:gsub("%s+", " "):gsub("^ ", ""):gsub("[. ]+$", "")
  local parts = split_at_or(text)
  local steps, problem = read_all(blocks, parts, self, stage)
  if not steps and #parts > 1 then -- the "or" may be part of a name or a question
    local whole = read_all(blocks, { text }, self, stage)
    return whole, problem
  end
  return steps, problem
end

return choices
