-- Gathering the parts of one sheet. Headings help where there are any; otherwise a part's place tells what it is.

local parts = require "hazards:import/parts"
local text = require "hazards:import/text"
local traits = require "import/traits"

local USUAL_DISTINCTIONS = 3
local MOST_TRAITS = 150
local MOST_TEXT = 6000 -- bytes of names and dice, as against rules and prose

---@class import.Set
---@field name string?
---@field powers import.Rated[]
---@field rules { field: string, name: string, text: string, is_cut_off: boolean? }[]
---@field is_closed boolean? its SFX or Limits have begun

---@class import.Sheet
---@field affiliations { name: string?, die: string? }[] as written: each is a name or a die
---@field distinctions string[] a line each
---@field sets import.Set[]
---@field specialties table[]
---@field milestones { title: string?, triggers: table<integer, string> }[]
---@field assumed string[]
local Sheet = {}
Sheet.__index = Sheet

-- The next part that is no description.
function Sheet:upcoming()
  for i = self.at + 1, self.at + 3 do
    local part = self.parts[i]
    if not part or part.sort ~= "prose" and part.sort ~= "boilerplate" then
      return part or {}
    end
  end
  return {}
end

function Sheet:new_set(name)
  table.insert(self.sets, { name = name and text.name(name), powers = {}, rules = {} })
  self.under = "powers"
  return self.sets[#self.sets]
end

function Sheet:open_set()
  local set = self.sets[#self.sets]
  return set and not set.is_closed and set or nil
end

-- Whether a rule on the sheet speaks of "a NAME power", or of shutting NAME down.
function Sheet:is_named_as_set(name)
  local lower = name:lower()
  return self.known_sets[lower] or self.rule_text:find(" " .. lower .. " power", 1, true) ~= nil
end

-- A set's name may be run into its first power, as in "Brass Body Sting d8".
function Sheet:cut_set_name(name, is_list)
  local before, after = name:match "^([^:]+): (.+)"
  if before then
    local is_set = not traits.ends_as_power(before) and (not self:open_set() or is_list)
    return is_set and before or nil, is_set and after or name
  end
  local words = text.words(name)
  for i = 1, self:open_set() and 0 or #words - 1 do
    before, after = table.concat(words, " ", 1, i), table.concat(words, " ", i + 1)
    local is_used_alone = i > 1 and self.rule_text:find(" " .. after:lower(), 1, true)
      and not self.rule_text:find(name:lower(), 1, true)
    if self:is_named_as_set(before) or traits.die_of_rank(after) or is_used_alone then
      return before, after
    end
  end
  return nil, name
end

function Sheet:add_powers(items)
  if not items[1] then
    return false
  end
  local set_name, first = self:cut_set_name(items[1].name, #items > 1)
  local set = set_name and self:new_set(set_name) or self:open_set() or self:new_set()
  for i, item in ipairs(items) do
    table.insert(set.powers, { name = i == 1 and first or item.name, die = item.die, note = item.note })
  end
  self.under, self.count = "powers", self.count + #items
  return true
end

function Sheet:add_specialties(found)
  for _, specialty in ipairs(found) do
    table.insert(self.specialties, specialty)
  end
  self.under, self.count = "specialties", self.count + #found
  if self.sets[1] then
    self.sets[#self.sets].is_closed = true
  end
  return true
end

function Sheet:add_distinction(part)
  local s = part.items and part.text:gsub(" %(?[dD][48]%f[%W][^,;]*", "") or part.text
  table.insert(self.distinctions, (s:gsub("^%d[.)] ", "")))
  if part.inline then
    self.under = nil
  end
  return true
end

-- Under the heading of powers, Weapon Master is a power if the specialties have a heading of their own.
function Sheet:may_be_specialty()
  return self.under == "specialties" or not self.has.specialties
end

function Sheet:wants_distinction(part)
  if self.under ~= "distinctions" then
    return false
  end
  local is_full = #self.distinctions >= USUAL_DISTINCTIONS
  return not (is_full and (part.sort == "prose" or part.lines[1].after_gap or #self.distinctions >= 6))
end

function Sheet:is_set_name(part)
  local upcoming = self:upcoming()
  local is_before_powers = upcoming.sort == "rated" and not select(2, traits.specialties(upcoming))
    or upcoming.sort == "name" and not self.has.rated and traits.die_of_rank(upcoming.text) ~= nil
    or upcoming.heading == "powers" and self.has.sfx and self.under ~= "distinctions"
  if not is_before_powers or upcoming.sort ~= "rated" and traits.die_of_rank(part.text) then
    return false
  elseif self.under == "distinctions" and not self:is_named_as_set(part.text) then
    local is_needed = self.has.distinctions and #self.distinctions < USUAL_DISTINCTIONS
      and not part.lines[1].after_gap and not (self.distinctions[1] or ""):find "[,;]"
      or not self.distinctions[1] and part.text:find "[,;]"
    return not is_needed and not (upcoming.items and self:cut_set_name(upcoming.items[1].name))
  end
  local open = self:open_set()
  return not (open and open.powers[1] and (traits.die_of_rank(part.text) or traits.ends_as_power(part.text))
    and not self:is_named_as_set(part.text) and not part.lines[1].after_gap)
end

local read = {}

function read.heading(self, part)
  if part.heading == "powers" and self:open_set() and self:open_set().powers[1] then
    self:open_set().is_closed = true
  end
  if part.heading ~= "sfx" and part.heading ~= "limits" then
    self.under = part.heading
  end
  return part.heading ~= "other" and part.heading ~= "name"
end

function read.affiliations(self, part)
  for _, token in ipairs(part.tokens) do
    table.insert(self.affiliations, token)
  end
  self.under = not self.sets[1] and "distinctions" or nil
  return true
end

function read.dice(self, part)
  local before = self.parts[self.at - 1]
  local is_of_affiliations = before and before.used and (before.tokens or before.heading == "affiliations")
  return is_of_affiliations and read.affiliations(self, part)
end

read.distinctions = Sheet.add_distinction

function read.rated(self, part)
  local specialties, all_ranked = traits.specialties(part)
  if self.under == "other" or self.under == "milestones" and not all_ranked then
    return false
  elseif self.under == "specialties" and self.has.specialties or all_ranked and self:may_be_specialty() then
    return self:add_specialties(specialties)
  elseif self.has.distinctions and self.has.powers and self:wants_distinction(part) and not self.sets[1] then
    return self:add_distinction(part)
  end
  return self:add_powers(part.items)
end

function read.name(self, part)
  local upcoming = self:upcoming()
  if upcoming.sort == "trigger" and (upcoming.xp == 1 or self.under == "milestones") then
    local _, all_ranked = traits.specialties(part)
    if self.under == "milestones" or not all_ranked then
      table.insert(self.milestones, { title = text.name(part.text:gsub("%.$", "")), triggers = {} })
      self.under = "milestones"
      return true
    end
  end
  if self.under == "other" or self.under == "name" then
    return false
  elseif part.text:lower():find "^none%.?$" then
    self.under = nil
    return true
  end
  local is_distinction = self:wants_distinction(part)
  local is_surely_one = is_distinction and #self.distinctions < USUAL_DISTINCTIONS
    and (self.has.distinctions or self.has.rated or self.has.specialties)
  local specialties, all_ranked = traits.specialties(part)
  if self.under == "specialties" and specialties[1] and (specialties[1].rank or part.inline)
    or all_ranked and not is_surely_one and self:may_be_specialty() then
    return self:add_specialties(specialties)
  elseif part.inline and self.under == "powers" and not part.text:find "," or self:is_set_name(part) then
    if not traits.die_of_rank(part.text) or upcoming.sort == "rated" then
      if is_surely_one and not self:is_named_as_set(part.text) then
        table.insert(self.assumed, ('"%s" is a power set, and not a distinction'):format(part.text))
      end
      return self:new_set(part.text)
    end
  end
  local is_ranked = traits.die_of_rank(part.text) ~= nil
  if is_distinction and (is_surely_one or not is_ranked) then
    return self:add_distinction(part)
  elseif is_ranked or self.under == "powers" and (traits.ends_as_power(part.text) or part.inline) then
    return self:add_powers(traits.powers_without_dice(part.text))
  elseif self.under == "powers" and upcoming.sort == "name" and not self:open_set() and not self.has.rated then
    return self:new_set(part.text)
  end
end

function read.prose(self, part)
  local is_likely = self.has.distinctions and #part.text <= (part.inline and 300 or 100)
    or text.plain(part.text):find '^".*"$' and #part.text <= 100
  return is_likely and self:wants_distinction(part) and self:add_distinction(part)
end

function read.sfx(self, part)
  local set = self.sets[#self.sets] or self:new_set()
  for _, rule in ipairs(parts.rules(part)) do
    rule.field, rule.is_cut_off = part.sort, part.is_cut_off
    table.insert(set.rules, rule)
    self.count = self.count + 1
  end
  set.is_closed, self.under = true, "powers"
  return true
end

read.limits = read.sfx

function read.trigger(self, part)
  local milestone = self.milestones[#self.milestones]
  if not milestone or milestone.triggers[part.xp] then
    milestone = { triggers = {} }
    table.insert(self.milestones, milestone)
  end
  milestone.triggers[part.xp], self.under = part.text, "milestones"
  if part.is_cut_off then
    table.insert(self.assumed, ('the page ends in "…%s", which may be cut off'):format(part.text:match "%S* ?%S*$"))
  end
  return true
end

---Reads a section of a page as a sheet, and marks the parts that it uses.
---@param page peril.Page
---@param section import.Section
---@param known_sets table<string, true> the names of the sets on the page so far, in lower case
---@return import.Sheet
return function(page, section, known_sets)
  local rules = {}
  for i = 1, math.min(#section.parts, MOST_TRAITS) do
    local part = section.parts[i]
    table.insert(rules, (part.sort == "sfx" or part.sort == "limits") and part.text:sub(1, 400) or nil)
  end
  local sheet = setmetatable({
    affiliations = {}, distinctions = {}, sets = {}, specialties = {}, milestones = {}, assumed = section.assumed,
    parts = section.parts, has = section.has, known_sets = known_sets, count = 0,
    rule_text = " " .. table.concat(rules, " "):lower(),
  }, Sheet)
  local size = 0
  for i, part in ipairs(section.parts) do
    size = size + ((part.sort == "name" or part.sort == "rated") and #part.text or 0)
    if i > 2 * MOST_TRAITS or sheet.count > MOST_TRAITS or size > MOST_TEXT or part.sort == "break" then
      break
    end
    sheet.at = i
    if read[part.sort] and read[part.sort](sheet, part) then
      parts.use(page, part)
    end
  end
  return sheet
end
