-- Cutting a page into the parts that stat blocks are made of: headings, SFX and Limits, and other text.
-- A line may hold several parts, and a part may run over several lines.

local text = require "import/text"

local parts = {}

---@class import.Part
---@field sort string "heading", "sfx", "limits", "name", "prose", or one that the reader gives
---@field text string
---@field lines peril.Line[]
---@field heading string? what a heading is for
---@field inline boolean? it follows a heading on the same line
---@field used boolean?

---@class import.Layout
---@field headings table<string, string> what each heading is for, by its words in lower case
---@field classify fun(s: string): import.Part[]? the reader's own parts for some text, if it has any
---@field is_standard fun(name: string): boolean whether a name alone is an SFX or a Limit

local LABELS = { sfx = "sfx", limit = "limits", limits = "limits" }
local LONGEST_RULE = 4000

-- Whether two long words differ by no more than a slip in one place.
local function is_slip(typed, word)
  local front, back, shorter = 0, 0, math.min(#typed, #word)
  while front < shorter and typed:byte(front + 1) == word:byte(front + 1) do
    front = front + 1
  end
  while front + back < shorter and typed:byte(-back - 1) == word:byte(-back - 1) do
    back = back + 1
  end
  return front + back >= math.max(#typed, #word) - 2 and typed ~= "distractions"
end

local function heading_for(words, headings)
  if headings[words] or #words < 9 or #words > 14 or words:find " " then
    return headings[words]
  end
  for known, heading in pairs(headings) do
    if #known >= 10 and known:byte() == words:byte() and is_slip(words, known) then
      return heading
    end
  end
end

-- Returns the heading that text starts with, and the rest. A word that is common in names, such as Power,
-- is a heading only if it is alone or has a colon.
local function cut_heading(s, headings)
  s = s:match "^%l+(%u%u%u%u%u.*)" or s -- a picture's caption may be stuck to the front
  for _, pattern in ipairs { "^(%a+ %a+)(.*)", "^(%a+)(.*)" } do
    local words, rest = s:match(pattern)
    local heading = words and heading_for(words:lower(), headings)
    if heading then
      rest = rest:gsub("^ %d%f[%W]", ""):gsub("^ ?%b():", ":"):gsub("^ ?–", ":"):gsub("^ ?—", ":")
      local is_distinct = #words >= 9 and not words:find "^%l" and not rest:find "^ %l+ "
      if rest == "" or rest:find "^ ?:" or rest:find "^ %- " or is_distinct and rest:find "^ " then
        return heading, text.trim(rest)
      end
    end
  end
end

-- Returns the field that text is labelled for, as in "SFX: Name", "SFX - Name" or "SFXName", and the rest.
local function cut_label(s)
  local lower = s:sub(1, 7):lower()
  local label = lower:match "^sfx" or lower:match "^limits%f[%A]" or lower:match "^limit"
  if not label then
    return nil
  end
  local rest = s:sub(#label + 1):gsub("^ ?–", ":"):gsub("^ ?—", ":"):gsub("^ %d:", ":")
  local is_run_on = rest:find "^%u%l" or label == "sfx" and rest:find "^ ?%u" or rest:find "^ %u[^.:]*[.:] %u%l* "
  if rest == "" or rest:find "^ ?[:.-]" or is_run_on then
    return LABELS[label], text.trim(rest:match "^%.?(.*)")
  end
end

-- Splits a line before each label or heading that has a colon.
local function split(s, headings)
  local pieces, from = {}, 1
  s = s:gsub("S%.F%.X%.?", "SFX"):gsub("([.)]) ?(SFX)(%u%l)", "%1 %2: %3")
  for colon in s:gmatch "():" do
    local before = s:sub(math.max(from, colon - 24), colon - 1)
    local words = before:match "%u%a* %a+$"
    words = words and headings[words:lower()] and words or before:match "%f[%a]%u%a*$"
    local start = words and (headings[words:lower()] or LABELS[words:lower()]) and colon - #words
    if start and start > from + 1 and not cut_label(s:sub(from, start - 1):match "^%a+%W*$" or "") then
      table.insert(pieces, (s:sub(from, start - 1):gsub("•", "")))
      from = start
    end
  end
  table.insert(pieces, s:sub(from))
  return pieces
end

local function is_rule(part)
  return part ~= nil and (part.sort == "sfx" or part.sort == "limits")
end

-- Whether text is "Name: what it does".
local function has_name(s)
  local name, rule = text.name_and_rule(s)
  return name ~= "" and rule:find " %l" ~= nil and s:sub(#name + 1):find "^ ?[^%w%s]" ~= nil
end

-- Whether a line carries on the sentences of the part before it.
local function continues(last, part, line)
  if not last or not last.wraps or line.bullet or line.heading or part.inline or #last.text > LONGEST_RULE then
    return false
  elseif last.lines[#last.lines].index < line.index - 1 then
    return false
  elseif part.text:find "^%l" and (part.sort == "prose" or not text.is_finished(last.text)) then
    return not line.after_gap or not text.is_finished(last.text)
  end
  local is_sentence = part.sort == "prose" or part.text:find "%.$" and not text.is_finished(last.text)
  return is_sentence and (not line.after_gap or text.is_name(last.text) or last.text:find "^[%a -]+%.$" ~= nil
    and text.is_title(last.text))
end

local Cutter = {}
Cutter.__index = Cutter

function Cutter:add(part, line)
  part.lines = { line }
  part.wraps = part.wraps or is_rule(part)
  table.insert(self.parts, part)
end

-- Under a heading of SFX or Limits, they need no labels. It returns whether it took the part as one.
function Cutter:take_unlabelled(part, line)
  local last = self.parts[#self.parts]
  local is_text = part.sort == "prose" or part.sort == "name"
  if is_text and (line.bullet or self.layout.is_standard(part.text)) or has_name(part.text) and not line.heading then
    self:add({ sort = self.field, text = part.text }, line)
    return true
  elseif part.sort == "prose" and last.may_name_rule and not line.after_gap then
    last.sort, last.wraps, last.text = self.field, true, last.text .. ": " .. part.text
    table.insert(last.lines, line)
    self.is_spaced = true
    return true
  end
  part.may_name_rule = part.sort == "name" and not line.heading
    and (not line.after_gap or self.is_spaced or last.sort == "heading")
  return false
end

function Cutter:add_text(s, line, inline)
  local found = self.layout.classify(s) or { { sort = text.is_name(s) and "name" or "prose", text = s } }
  for i, part in ipairs(found) do
    local last = self.parts[#self.parts]
    part.inline = inline
    if self.field and i == 1 and not part.wraps and self:take_unlabelled(part, line) then
      return
    elseif i == 1 and not part.wraps and continues(last, part, line) then
      local is_only_name = is_rule(last) and text.is_name(last.text) and not text.is_finished(last.text)
      last.text = last.text .. (is_only_name and not s:find "^%l" and ". " or " ") .. s
      table.insert(last.lines, line)
      return
    end
    self.field = part.may_name_rule and self.field or nil
    self:add(part, line)
  end
end

function Cutter:add_piece(s, line)
  local field, rule = cut_label(s)
  if field and rule == "" then
    self:add({ sort = "heading", heading = field, text = s }, line)
    self.field, self.is_spaced = field, false
    return
  elseif field then
    self:add({ sort = field, text = rule }, line)
    return
  end
  local inline = false
  local heading, rest = cut_heading(s, self.layout.headings)
  while heading do
    self:add({ sort = "heading", heading = heading, text = s:sub(1, #s - #rest) }, line)
    s, inline, self.field = rest, true, nil
    heading, rest = cut_heading(s, self.layout.headings)
  end
  if s ~= "" then
    self:add_text(s, line, inline)
  end
end

---Returns the parts of a page, in order. A "break" stands where another reader has taken lines.
---@param page peril.Page
---@param layout import.Layout
---@return import.Part[]
function parts.of(page, layout)
  local cutter, expected = setmetatable({ parts = {}, layout = layout }, Cutter), 1
  for line in page:lines() do
    if line.index ~= expected then
      table.insert(cutter.parts, { sort = "break", text = "", lines = {} })
      cutter.field = nil
    end
    expected = line.index + 1
    for _, piece in ipairs(split(line.text, layout.headings)) do
      cutter:add_piece(text.trim(piece), line)
    end
  end
  return cutter.parts
end

---Marks a part as used.
---@param page peril.Page
---@param part import.Part
function parts.use(page, part)
  part.used = true
  for _, line in ipairs(part.lines) do
    line.used = true
    page:use(line)
  end
end

---Tells the user of the parts that were not used, on lines where others were.
---@param page peril.Page
---@param all import.Part[]
function parts.report_leftovers(page, all)
  for _, part in ipairs(all) do
    if not part.used and part.lines[1] and part.lines[1].used then
      page:use(part.lines[1], part.text)
    end
  end
end

---Returns each SFX or Limit in a part: one with its rule, or several that are only named.
---@param part import.Part
---@return { name: string, text: string }[]
function parts.rules(part)
  local listed = {}
  if part.text:find "^[^.:(]*,[^.:(]*%.?$" and text.is_title(part.text) then
    for name in part.text:gmatch "[^,.]+" do
      table.insert(listed, { name = text.name(name:gsub("^ and ", "")), text = "" })
    end
    return listed
  end
  local name, rule = text.name_and_rule(part.text)
  return { { name = name, text = rule } }
end

return parts
