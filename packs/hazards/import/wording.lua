-- What the words of a rule say that it does. Pages reword the standard rules freely, so they are told
-- apart by their ideas, such as "step up" or "reroll", and not by their sentences.

local text = require "import/text"

local wording = {}

---The length of the longest rule that could be a standard one.
wording.LONGEST = 700

local WORDS = {
  ally = "ally allies others another's other's teammate teammates friend friends someone anyone helping",
  another = "another different",
  asset = "asset assets",
  attack = "attack attacks attacking",
  becomes = "change changes changing turn turns turning become becomes convert converts transform make makes",
  complication = "complication complications",
  conditional = "while unless until except cannot can't",
  discard = "remove removes removing discard discards drop drops lose loses losing",
  doom = "doom",
  double = "double doubles doubled doubling",
  each = "each every additional extra further multiple per several apiece",
  effect = "effect",
  equal = "equal same matching identical pair alike",
  fail = "fail fails failed failure failing miss unsuccessful",
  highest = "highest largest biggest best strongest top",
  ignore = "ignore ignores ignored ignoring negate negates cancel cancels shrug shrugs immune disregard avoid",
  lowest = "lowest smallest weakest",
  move = "move moves moving shift shifts transfer give gives hand put puts send dump add",
  only = "only",
  opponent = "opponent opponent's opponents attacker attacker's enemy enemy's foe foe's",
  opportunity = "opportunity opportunities",
  reaction = "reaction reactions reacting react reacts defend defending defense defence",
  recover = "recover recovers recovering recovery heal heals healing clear clears restore restores mend",
  reroll = "reroll rerolls rerolling",
  resource = "resource resources",
  ["return"] = "return returns returned returning",
  shutdown = "shutdown shutdowns shut shuts shutting",
  split = "split splits splitting replace replaces swap trade exchange break divide merge combine",
  step_back = "reduce reduces decrease decreases downgrade shrink shrinks",
  step_up = "increase increases raise raises upgrade upgrades",
  stress = "stress",
  stunt = "stunt stunts",
  target = "target targets foes enemies opponents",
  total = "total",
  transition = "transition",
  trauma = "trauma traumaby",
}

local IDEAS = {} -- by word
for idea, words in pairs(WORDS) do
  for word in words:gmatch "%S+" do
    IDEAS[word] = IDEAS[word] or {}
    table.insert(IDEAS[word], idea)
  end
end

local DIRECTIONS = { up = "step_up", larger = "step_up", higher = "step_up", bigger = "step_up", ["+1"] = "step_up",
  back = "step_back", down = "step_back", smaller = "step_back", lower = "step_back", ["-1"] = "step_back" }
local STEPS = text.set "step steps stepped stepping size sizes bump bumps"

-- A step's direction is the nearest word for one, after it or else just before it.
local function direction(words, at)
  if words[at - 1] == "-1" or words[at - 1] == "+1" then
    return DIRECTIONS[words[at - 1]]
  end
  for i = at + 1, math.min(at + 7, #words) do
    if DIRECTIONS[words[i]] then
      return DIRECTIONS[words[i]]
    end
  end
end

---Returns a rule in lower case, with a space before and after each word and each mark.
---@param rule string
---@return string
function wording.spaced(rule)
  local s = text.plain(rule):lower():gsub("re%-roll", "reroll"):gsub("(%a)%-(%a)", "%1 %2")
  return ((" " .. s:gsub("[.,;:()!?\"/]", " %0 ") .. " "):gsub("  +", " "))
end

---Returns the set of ideas in a rule that has been spaced.
---@param spaced string
---@return table<string, true>
function wording.ideas(spaced)
  local ideas, words = {}, text.words(spaced)
  for i, word in ipairs(words) do
    for _, idea in ipairs(IDEAS[word] or {}) do
      ideas[idea] = true
    end
    local step = STEPS[word] and direction(words, i)
    if step then
      ideas[step] = true
    end
  end
  return ideas
end

---Counts the needs that some ideas do not meet.
---@param ideas table<string, true>
---@param needs string ideas with spaces between them; "a|b" is met by either
---@return integer
function wording.count_missing(ideas, needs)
  local missing = 0
  for need in needs:gmatch "%S+" do
    missing = missing + (wording.has_any(ideas, need) and 0 or 1)
  end
  return missing
end

---Whether some ideas include any of a list.
---@param ideas table<string, true>
---@param list string
---@return boolean
function wording.has_any(ideas, list)
  for idea in list:gmatch "[%w_]+" do
    if ideas[idea] then
      return true
    end
  end
  return false
end

---Returns the first capture of the first pattern that matches.
---@param s string
---@param patterns string[]
---@return string?
function wording.first(s, patterns)
  for _, pattern in ipairs(patterns) do
    local found = s:match(pattern)
    if found then
      return found
    end
  end
end

local BEFORE_A_KIND = text.set [[a an the any only inflict inflicts inflicting create creates creating cause causes
  causing for with of on to when your impose imposing give giving deal deals dealing but make making up , . ( : ; -]]

---Returns the words that say what kind of complication a rule is about, such as "web" for "a web-related
---complication". They are empty if it does not say.
---@param spaced string
---@return string
function wording.complication_kind(spaced)
  local at = spaced:find " complication"
  local words, kind = text.words(spaced:sub(1, at or 0)), {}
  if words[#words] == "related" or words[#words] == "based" or words[#words] == "type" then
    table.remove(words)
  end
  while #words > 0 and #kind < 5 and not BEFORE_A_KIND[words[#words]] do
    table.insert(kind, 1, table.remove(words))
  end
  return table.concat(kind, " ")
end

return wording
