-- Finding where each sheet on a page starts, and what it is called.

local text = require "hazards:import/text"

local split = {}

---@class import.Section
---@field parts import.Part[] from its first trait to the next sheet's name
---@field name string?
---@field title import.Part[] the parts that name and describe it
---@field about string[]
---@field assumed string[]
---@field has table<string, true> the headings and the sorts of part that it has

local OPENS = text.set "affiliations distinctions powers specialties place rated"
local TRAITS = text.set "heading affiliations distinctions dice rated sfx limits trigger break"
local LOOK_BACK = 6

local function is_identity(s)
  s = s:lower()
  return s:find "identity" or s:find "[%[(]secret" or s:find "[%[(]public" or s:find "^real name" or s:find "^alter ego"
    or s:find "^alias" or s:find "^a%.?k%.?a"
end

local ROLES = { villain = "villain", mob = "villain", minion = "villain", npc = "villain", hero = "hero",
  ["watcher character"] = "villain", ["large scale threat"] = "villain", ["large-scale threat"] = "villain" }

-- Returns a title without words such as Datafile or (Villain), whether it had any, and the kind that they name.
local function bare_name(s)
  s = s:gsub("(%l%l%)?)%.$", "%1")
  local name = s:gsub("^[Dd][Aa][Tt][Aa] ?[Ff][Ii][Ll][Ee]%f[%A]", ""):gsub("[Dd][Aa][Tt][Aa] ?[Ff][Ii][Ll][Ee]$", "")
  local before, after = name:match "^(.+) %((.*)%)$"
  local label, labelled = name:match "^([%a -]+): (.+)"
  local kind = after and ROLES[after:lower()]
  if kind then
    name = before
  elseif label and ROLES[label:lower()] then
    name, kind = labelled, ROLES[label:lower()]
  end
  return text.name(name:gsub(" – ?$", ""):gsub(" — ?$", ""):gsub("^ – ", "")), name ~= s, kind
end

-- Whether the upper of two lines is the name, and the lower says who they really are.
local function is_title_over(upper, lower)
  local _, is_labelled = bare_name(upper.text)
  local function stands_out(part)
    return part.lines[1].heading or not part.text:find "%l"
  end
  local is_plural = upper.text:lower():find "s%f[%A]" and not is_labelled
  return not is_plural and (is_labelled or stands_out(upper) and not stands_out(lower))
end

-- Takes the name of a sheet from the parts that come before it.
local function take_title(section, before)
  local found, real_name
  for i = #before, math.max(#before - LOOK_BACK, 1), -1 do
    local part = before[i]
    if part.sort == "name" and before[i - 1] and before[i - 1].heading == "name" then
      found, real_name = i, found and before[found]
      table.insert(section.title, before[i - 1])
      break
    elseif TRAITS[part.sort] and part.heading ~= "other" or part.inline and before[i - 1].heading ~= "other" then
      break
    elseif not found and ROLES[part.text:lower()] then
      section.kind = ROLES[part.text:lower()]
      table.insert(section.title, part)
    elseif part.sort == "name" and is_identity(part.text) and not found then
      table.insert(section.about, 1, part.text)
      table.insert(section.title, part)
    elseif part.sort == "name" and not part.is_long and not found then
      found = i
    elseif found then
      if part.sort == "name" and not section.follows_list and is_title_over(part, before[found]) then
        found, real_name = i, before[found]
      end
      break
    end
  end
  if not found then -- the name may be on the line of a real name, as in "Moth-Girl [secret]"
    local name = section.about[1] and section.about[1]:match "^(.-) [%[(]"
    section.name = name and text.name(name)
    return
  end
  local name, _, kind = bare_name(before[found].text)
  local short, in_brackets = name:match "^(.+) [(%[]([^()]* [^()]*)[)%]]$" -- as in "The Magpie (Jun Okafor)"
  if short then
    name = text.name(short)
    table.insert(section.about, 1, in_brackets)
  end
  section.name, section.kind = name ~= "" and name or nil, kind or section.kind
  table.insert(section.title, before[found])
  if real_name and not peril.same(real_name.text, name) then
    table.insert(section.about, 1, real_name.text)
    table.insert(section.assumed, ('"%s" is its name, and "%s" describes it'):format(name, real_name.text))
  end
  table.insert(section.title, real_name)
  for i = #before, found, -1 do
    before[i] = nil
  end
end

-- Whether a name stands before the part that comes next, with no more than a description between them.
local function has_name_before(section)
  local before = section.parts
  for i = #before, math.max(#before - LOOK_BACK, 1), -1 do
    if before[i].sort == "name" then
      local is_none = before[i].text:lower() == "none"
      return not is_none and (not before[i].inline or before[i - 1].heading == "name")
    elseif TRAITS[before[i].sort] then
      return false
    end
  end
  return false
end

-- A sheet starts at something that the last one has already, or at affiliations that have a name before them.
local function starts_sheet(section, part)
  local has, what = section.has, part.heading or part.sort
  if not section.is_open or has["break"] or what == "place" then
    return OPENS[what]
  elseif has.place then
    return OPENS[what] and (what ~= "rated" or has_name_before(section))
  elseif what == "affiliations" then
    local first = part.tokens and (part.tokens[1].name or part.tokens[2].name)
    local repeats = first and has["affiliation " .. first] or part.heading and has.affiliations
    return repeats or not section.in_list and has_name_before(section)
  elseif part.heading == "distinctions" then
    return has.distinctions or (has.rated or has.specialties) and has_name_before(section) and not has.affiliations
  end
  return part.heading == "powers" and has.powers and has.specialties and has_name_before(section)
end

local function note(section, part)
  local has = section.has
  if part.heading ~= "name" and part.heading ~= "other" and part.sort ~= "distinctions" then
    has[part.heading or part.sort] = true
  end
  for _, token in ipairs(part.sort == "affiliations" and part.tokens or {}) do
    has[token.name and "affiliation " .. token.name or "affiliation dice"] = true
  end
  if part.inline or TRAITS[part.sort] then -- in_list: the names that follow are distinctions
    section.in_list = part.heading == "distinctions"
  end
  table.insert(section.parts, part)
end

local function new_section()
  return { parts = {}, title = {}, about = {}, assumed = {}, has = {} }
end

---Divides the parts of a page into sections, each of which may be a sheet or a place.
---@param all import.Part[]
---@return import.Section[]
function split.sections(all)
  local sections, section = {}, new_section()
  for _, part in ipairs(all) do
    if starts_sheet(section, part) then
      local last = section
      section = new_section()
      section.is_open, section.follows_list = true, last.in_list
      take_title(section, last.parts)
      table.insert(sections, section)
    end
    note(section, part)
  end
  return sections
end

---Whether a section has enough of a sheet to be taken for one.
---@param section import.Section
---@return boolean
function split.is_sheet(section)
  local has, signs = section.has, 0
  for _, sign in ipairs { "affiliations", "distinctions", "powers", "specialties", "sfx", "limits", "trigger" } do
    signs = signs + (has[sign] and 1 or 0)
  end
  local has_dice = has["affiliation dice"] or has.affiliations and has.dice
  return has_dice and (section.name ~= nil or signs > 1) or signs >= 2 and (has.rated or has.powers)
    or has.rated and has.sfx or false
end

return split
