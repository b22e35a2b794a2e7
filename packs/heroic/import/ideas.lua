-- What the words of an SFX or a Limit say, in the terms of this game.

local text = require "hazards:import/text"
local wording = require "hazards:import/wording"

local TRACKS = { "physical", "mental", "emotional" }

-- How a hero's plot point, or the GM's doom die in its place, is paid or gained. Each phrase is taken out once it
-- has been found, so that its doom, its d6 and its step are not taken for the rule's effect.
local GAINS = {
  " doom pool steps up or gains a? ?d6 ", " step up the lowest die in the doom pool ", " step up the lowest doom die ",
  " step up the lowest doom pool die ", " step up the doom pool ", " add a? ?d6 doom die ", " add a? ?d6 doom ",
  " add a? ?d6 to the doom pool ", " add a? ?d6 to doom ", " doom pool gains a? ?d6 ", " gain%a* pp ", " earn%a* pp ",
  " earns you pp ", " gets? pp ", " take pp ", " receiv%a* pp ", " gives? you pp ", " collect pp ", " for pp ",
}
local COSTS = {
  " spend%a* pp ", " pay%a* pp ", " for pp ", " costs? pp ", " use pp ", " cost of pp ",
  " spend%a* an? d?%d* ?die from the doom pool ", " spend%a* an? d?%d* ?doom pool die ",
  " spend%a* a?n? ?d?%d* ?d?i?e? ?doom die ", " spend%a* 1 doom die ", " spend%a* a? ?d%d+ from the doom pool ",
  " for an? doom die ", " for d6 doom ", " 1 doom die ", " pp ",
}

-- Ideas that take more than a word.
local PHRASES = {
  free = { " no pp ", " for free ", " no cost ", " free of ", " without spending ", " without paying ", " is free " },
  limited = { " once per ", " once a ", " once each ", " per scene ", " per session ", " per act ", " first time " },
  larger = { " [2-9] pp ", " two pp ", " %+[2-9] ", " twice ", " two steps ", " 2 steps ", " %-[2-9] " },
  lasting = { " for the scene ", " rest of the scene ", " end of the scene ", " permanent" },
  affiliation = { " solo ", " buddy ", " team ", " affiliation " },
  suffers = { " take a? ?d%d+ %a* ?stress ", " suffers? a? ?d%d+ ", " take %a+ stress " },
  several = { " two or more ", " 2 or more ", " more than one ", " multiple ", " several ", " any number " },
  two_dice = { " two [%a ]-dice ", " 2 [%a ]-dice ", " 2d%d* ", " pair " },
  three_dice = { " three ", " 3 dice ", " 3d%d* ", " third " },
  ones_and_twos = { " 1'?s? and 2'?s? ", " 1'?s? or 2'?s? ", " ones and twos ", " 2s " },
  unconscious = { " stressed out ", " asleep ", " unconscious ", " knocked out ", " sleep" },
  affected = { " specific ", " affected ", " affects? ", " targeted ", " anti " },
  borrow = { " borrow", " die from the doom pool ", " a doom die ", " doom pool die " },
  ["return"] = { " put it back ", " goes back ", " give it back " },
  reroll = { " roll again ", " roll [%a ]- again " },
  partial = { " one die ", " a single die ", " one of your dice ", " lowest ", " any 1s " },
}

local CONDITIONS = text.set "when whenever while if against during versus vs"
local PLAIN_CONDITIONS = text.set [[POWER SET pool dice die roll rolls rolling action actions power powers done single
  succeeds succeed successful win using use include includes including stressed asleep unconscious 1 one physical
  mental emotional]]

-- Whether a rule has a clause such as "when underwater", which no standard trait could check.
local function has_cue(s)
  for clause in s:gmatch "[^.,;:()]+" do
    local words, is_open = text.words(clause), false
    for i, word in ipairs(words) do
      if CONDITIONS[word] then
        if is_open then
          return true
        end
        is_open = true
        for j = i + 1, math.min(i + 6, #words) do
          is_open = is_open and not (PLAIN_CONDITIONS[words[j]] or next(wording.ideas(words[j])))
        end
      end
    end
    if is_open then
      return true
    end
  end
  return false
end

local function replace(s, name, mark)
  local pattern = wording.spaced(name):gsub("%p", "%%%0")
  if pattern == " " then
    return s, false
  end
  local replaced, count = s:gsub(pattern, " " .. mark .. " ")
  return replaced, count > 0
end

-- Puts SET and POWER in place of the sheet's names, so that a power called Double Vision doubles nothing.
local function without_names(s, set, powers)
  local named = {}
  local function replace_powers(keep)
    for _, power in ipairs(powers) do
      local found = false
      if keep(power) then
        s, found = replace(s, power, "POWER")
      end
      table.insert(named, found and power or nil)
    end
  end
  replace_powers(function(power)
    return #power > #(set or "")
  end)
  s = replace(s, set or "", "SET")
  s = replace(s, set and set:match "^[Tt][Hh][Ee] (.+)" or "", "SET")
  replace_powers(function(power)
    return #power <= #(set or "")
  end)
  return s, named
end

local function take(s, patterns)
  local found = false
  for _, pattern in ipairs(patterns) do
    local rest, count = s:gsub(pattern, " ")
    s, found = rest, found or count > 0
  end
  return s, found
end

---@class import.Reading
---@field ideas table<string, true>
---@field spaced string its text, as `wording.spaced` gives it
---@field marked string the same, with SET and POWER for the sheet's names
---@field powers string[] the set's powers that it names
---@field tracks string[] the stress tracks that it names
---@field die string? the first die that it names

---Reads the text of an SFX or a Limit.
---@param rule { field: string, text: string }
---@param set string? the name of its set
---@param powers string[] the set's powers, the longest name first
---@return import.Reading
return function(rule, set, powers)
  local spaced = wording.spaced(rule.text):gsub(" from the doom pool to ignore ", " doom die to ignore ")
  local s, named = without_names(spaced, set, powers)
  s = s:gsub(" plot points? ", " pp "):gsub("(%d)pp ", "%1 pp "):gsub(" %+?1 pp ", " pp "):gsub(" one pp ", " pp ")
  s = s:gsub(" a pp ", " pp "):gsub(" shut down ", " shutdown "):gsub(" 1d(%d)", " d%1"):gsub(" vs %. ", " vs ")
  local found = {}
  if rule.field == "limits" then
    s, found.gains_pp = take(s, GAINS)
  else
    found.gains_pp = wording.first(s, { " gain%a* pp ", " earn%a* pp ", " gets? pp " })
  end
  for idea, patterns in pairs(PHRASES) do
    found[idea] = wording.first(s, patterns)
  end
  s = s:gsub(" no pp ", " ")
  s, found.costs_pp = take(s, COSTS)
  found.die = s:find " %d?d%d+ "
  found.cue = has_cue(s)
  local ideas, tracks = wording.ideas(s), {}
  for idea, is_found in pairs(found) do
    ideas[idea] = ideas[idea] or is_found and true or nil
  end
  for _, track in ipairs(TRACKS) do
    table.insert(tracks, s:find(" " .. track .. " ") and track or nil)
  end
  return { ideas = ideas, spaced = spaced, marked = s, powers = named, tracks = tracks, die = s:match " (%d?d%d+) " }
end
