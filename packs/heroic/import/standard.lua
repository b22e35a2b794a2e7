-- Telling which standard trait an SFX or a Limit is. A rule that is enforced wrongly is worse than a
-- reminder, so one that has any weighty idea which the trait lacks stays as words.

local read_ideas = require "import/ideas"
local wording = require "hazards:import/wording"

local standard = {}

---@class import.Standard
---@field id string
---@field names string[]? what sheets call it, besides its id
---@field needs string the ideas that its wording must have; "a|b" is either
---@field allows string the other weighty ideas that it may have
---@field fill (fun(slot: table, reading: import.Reading, rule: table): boolean?)? sets its parameters, and returns
---false if the rule turns out to be another

local TRAITS = { sfx = require "import/standard-sfx", limits = require "import/standard-limits" }

local WEIGHTY = [[affiliation ally asset complication conditional costs_pp cue die discard doom double fail gains_pp
  ignore larger lasting limited only opportunity partial reaction recover reroll resource shutdown step_back step_up
  stress stunt suffers transition trauma]]

local function is_named(trait, name)
  return peril.same(name, trait.id) or peril.contains(trait.names or {}, name)
end

local function has_foreign_idea(trait, ideas)
  local own = " " .. trait.needs:gsub("|", " ") .. " " .. trait.allows .. " "
  for idea in WEIGHTY:gmatch "%S+" do
    if ideas[idea] and not own:find(" " .. idea .. " ", 1, true) then
      return true
    end
  end
  return false
end

-- Under its own name, a trait may leave out one idea other than its price, or be cut off, or have no text at all.
local function fits(trait, rule, reading, by_name)
  local ideas = reading.ideas
  local missing = wording.count_missing(ideas, trait.needs)
  if has_foreign_idea(trait, ideas) then
    return false
  elseif missing == 0 or not by_name then
    return missing == 0
  end
  local price = trait.needs:match "%a+_pp"
  local is_brief = #rule.text < 40 and (rule.text == "" or wording.first(reading.spaced, { " usual ", " standard ",
    " see ", " as above ", " as per " }))
  return is_brief or rule.is_cut_off or missing == 1 and (not price or ideas[price]) and wording.has_any(ideas, WEIGHTY)
end

---Whether a name is that of a standard SFX or Limit.
---@param name string
---@return boolean
function standard.has_name(name)
  for _, traits in pairs(TRAITS) do
    for _, trait in ipairs(traits) do
      if is_named(trait, name) then
        return true
      end
    end
  end
  return false
end

---Returns the id of the trait that a rule is, and its parameters; or nil if that is in doubt.
---@param rule { field: string, name: string, text: string, is_cut_off: boolean? }
---@param set string? the name of its set
---@param powers string[] the set's powers, the longest name first
---@return string? id
---@return table? params
function standard.recognise(rule, set, powers)
  if #rule.text > wording.LONGEST then
    return nil
  end
  local reading = read_ideas(rule, set, powers)
  for _, by_name in ipairs { true, false } do
    for _, trait in ipairs(TRAITS[rule.field]) do
      local params = {}
      if by_name == is_named(trait, rule.name) and fits(trait, rule, reading, by_name)
        and (not trait.fill or trait.fill(params, reading, rule) ~= false) then
        return trait.id, params
      end
    end
  end
end

return standard
