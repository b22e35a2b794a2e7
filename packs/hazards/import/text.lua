-- Reading the words of a stat block. The heroic game's reader uses these too.

local text = {}

---Returns a set of the words in some text.
---@param words string
---@return table<string, true>
function text.set(words)
  local set = {}
  for word in words:gmatch "%S+" do
    set[word] = true
  end
  return set
end

local SMALL_WORDS = text.set "a an and as at but by for from in into is it of on or the to with vs de la von van &"
local NOT_IN_A_TAG = text.set [[a an any all the and or by from of with using use uses to its their your his her such as
  attack attacks action actions based related specific type types kind effect effects damage source sources
  cause causes caused come comes inflicted dealt was it's this that
  power powers stunt stunts either only it is like complication complications stress trauma]]
local PLAIN_MARKS = { ["–"] = "-", ["—"] = "-", ["−"] = "-", ["‑"] = "-", ["’"] = "'", ["‘"] = "'",
  ["“"] = '"', ["”"] = '"', ["•"] = ";" }

---Returns text with keyboard dashes and quotes, and a semicolon for each bullet.
---@param s string
---@return string
function text.plain(s)
  return (s:gsub("\226..", PLAIN_MARKS))
end

---Takes spaces and separators off both ends.
---@param s string
---@return string
function text.trim(s)
  return s:match "^[%s,;:|/-]*(.*[^%s,;:|/-])" or ""
end

---Returns the words of some text, as a list.
---@param s string
---@return string[]
function text.words(s)
  local words = {}
  for word in s:gmatch "%S+" do
    table.insert(words, word)
  end
  return words
end

---Splits text at any of some marks, wherever one is outside quotes and brackets.
---@param s string
---@param marks string such as ",;"
---@return string[]
function text.split(s, marks)
  local items, from, is_enclosed = {}, 1, false
  for at, char in s:gmatch('()(["()' .. marks .. "])") do
    if char:find '["()]' then
      is_enclosed = char == "(" or char == '"' and not is_enclosed
    elseif not is_enclosed then
      items[#items + 1], from = s:sub(from, at - 1), at + 1
    end
  end
  table.insert(items, s:sub(from))
  return items
end

---Whether every word but the small ones starts with a capital.
---@param s string
---@return boolean
function text.is_title(s)
  for word in s:gmatch "%f[^%s%z]%l[%l']*" do
    if not SMALL_WORDS[word] then
      return false
    end
  end
  return not s:find "^%l"
end

---Whether text could be a name: it is short, and no sentence.
---@param s string
---@return boolean
function text.is_name(s)
  local count = #s <= 70 and #text.words(s)
  return count and s:find "[%a\128-\255]" ~= nil and (text.is_title(s) or count <= 5 and not s:find "%.$")
end

---Whether text ends as a sentence does.
---@param s string
---@return boolean
function text.is_finished(s)
  return text.plain(s:sub(-4)):find "[.!?)\"']$" ~= nil
end

---Returns a name as a sheet would print it: without quotes round it, and not all in capitals.
---@param s string
---@return string
function text.name(s)
  s = text.trim(s)
  s = s:match '^"([^"]*)"$' or s:match "^“(.*)”$" or s
  return peril.title_case(s)
end

---Splits the text of an SFX or a Limit into its name and its rule. Either may be empty.
---@param s string
---@return string name
---@return string rule
function text.name_and_rule(s)
  local head = s:sub(1, 70)
  local stop, resume
  for _, mark in ipairs { "[.:!?]+ ", "[.:]$", "%l[.:]%u", " %(", " %- ", " ?— ?", " – " } do
    local from, to = head:find(mark)
    if from and mark == "%l[.:]%u" then
      from, to = from + 1, to - 1
    end
    if from and (not stop or from < stop) then
      stop, resume = from, to + 1
    end
  end
  local name = stop and s:sub(1, stop - 1) or s
  if text.is_name(name) and not name:find "%f[%w][dD]%d" and not name:find "%d [Pp][Pp]" then
    local rule = stop and s:sub(resume) or ""
    if stop and s:sub(stop, stop + 1) == " (" then
      rule = rule:match "^(.*)%)%.?$" or rule:find "%)" and "(" .. rule or rule
    end
    return text.name(name), rule
  end
  -- The mark is lost, so the name is the capitalised words before the one that starts the sentence.
  local words, last = text.words(head), 0
  for i, word in ipairs(words) do
    if word:find "^%u%l" or word:find "^%u%u%u" or word == "A" then
      last = i
    elseif not SMALL_WORDS[word] or words[i + 1] and not words[i + 1]:find "^%u" or i < 3 and word == "a" then
      break
    end
  end
  name = table.concat(words, " ", 1, math.max(last - 1, 0))
  return text.name(name), text.trim(s:sub(#name + 1))
end

---Returns the tags that a list such as "heat, cold or fire-based attacks" names.
---@param list string
---@return string[]
function text.tags(list)
  local tags = {}
  list = (" " .. text.plain(list):lower() .. " "):gsub(" n?or ", ","):gsub(" and ", ",")
  for item in list:gmatch "[^,/;&]+" do
    local words = {}
    for word in item:gmatch "[%w\128-\255']+" do
      if not NOT_IN_A_TAG[word] then
        table.insert(words, word)
      end
    end
    if #words > 3 then
      return {} -- this is a clause, and no list
    elseif #words > 0 and #tags < 20 and not peril.contains(tags, table.concat(words, "-")) then
      table.insert(tags, table.concat(words, "-"))
    end
  end
  return tags
end

---@class import.Rated
---@field name string
---@field die string? such as "d8" or "3d6"
---@field note string? what the page adds in brackets, or after it

local DIE = "%f[%w]%d?%d?[dD]%d%d?%d?%f[%W]"
local LEADS_TO_A_DIE = text.set "a an the add adds roll rolls to of or with take takes gain gains by for at is"

local function rated_item(words, die)
  local notes = {}
  local name = words:gsub(" ?[(%[]([^()%[%]]*)[)%]]?", function(note)
    table.insert(notes, text.trim(note) ~= "" and text.trim(note) or nil)
    return ""
  end)
  name = text.trim(name):gsub("^%. ", ""):gsub("^and ", "")
  if text.is_name(name) and not LEADS_TO_A_DIE[name:lower():match "%a*$"] and not name:find "%l%l%l%. " then
    return { name = text.name(name), die = die and die:lower():gsub("^1d", "d"), note = notes[1] and peril.join(notes) }
  end
end

-- Adds the names in a list, of which the last has the die. It returns false, and adds none, if any is no name.
local function add_items(items, list, die)
  local names, found = text.split(text.trim(list), ",;"), {}
  for i, name in ipairs(names) do
    found[i] = rated_item(name, i == #names and die or nil)
    if not found[i] then
      return false
    end
  end
  for _, item in ipairs(found) do
    table.insert(items, item)
  end
  return true
end

-- What follows a die may start with a note on it, in brackets.
local function cut_note(item, after)
  after = after:gsub("^[)%]]", "")
  local note, rest = after:match "^ ?%(([^)]+)%)(.*)"
  if item and note and not note:find(DIE) then
    item.note = note
    return rest
  end
  return after
end

---Reads names with their dice, as in "Flight d8, Claws (left hand) D10". It returns nil for any other text.
---@param s string
---@return import.Rated[]?
function text.rated(s)
  s = s:gsub("•", ";"):gsub("–", "-"):gsub("—", "-")
  local items, from = {}, 1
  if s:find("^" .. DIE .. ":? %a") then -- each die comes before its name
    s = s:gsub("(" .. DIE .. ")([^,;]*)", "%2 %1")
  end
  for start, die, stop in s:gmatch("()(" .. DIE .. ")()") do
    if not add_items(items, cut_note(items[#items], s:sub(from, start - 1)), die) then
      break
    end
    from = stop
  end
  local last = items[#items]
  if not last then
    return nil
  end
  local tail = cut_note(last, s:sub(from))
  if tail:find "^[,;]" and not tail:find(DIE) and add_items(items, tail) then
    return items
  elseif tail:find "^ %l" then
    return nil -- the die is in the middle of a sentence
  elseif text.trim(tail):find "%w" then
    last.note = text.trim(tail:match "^%.?(.*)")
  end
  return items
end

---Whether text is one die that is on the ladder.
---@param die string?
---@return boolean
function text.is_ladder_die(die)
  return die == "d4" or die == "d6" or die == "d8" or die == "d10" or die == "d12"
end

---Returns a function that makes each name that it is given unlike those before, with a hint or a number.
---@param format string how to join them, such as "%s (%s)"
---@return fun(name: string, hint?: string): string
function text.uniquely(format)
  local taken, tries = {}, {}
  return function(name, hint)
    local unique = name
    while peril.contains(taken, unique) do
      tries[name] = (tries[name] or 1) + 1
      unique, hint = format:format(name, hint or tries[name]), nil
    end
    table.insert(taken, unique)
    return unique
  end
end

return text
