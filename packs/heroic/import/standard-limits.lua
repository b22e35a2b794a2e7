-- The standard Limits, by the ideas in their wording. standard.lua says how these are used.

local text = require "hazards:import/text"
local wording = require "hazards:import/wording"

local RETURNS = "opportunity transition recover doom costs_pp conditional"

-- How a shutdown ends. The GM's doom die stands for a hero's opportunity.
local function fill_ends(slot, reading, usual)
  local ideas, ends = reading.ideas, {}
  table.insert(ends, (ideas.opportunity or ideas.costs_pp) and "opportunity" or nil)
  table.insert(ends, ideas.doom and "action" or nil)
  table.insert(ends, ideas.transition and "transition" or nil)
  slot.ends = table.concat(ends, " ") ~= usual and ends or nil
  return #ends > 0 or not (ideas.recover or ideas.conditional or ideas["return"])
end

local function is_about_one_power(reading)
  return wording.first(reading.marked, { " shutdown an?y? [%a' ]-powers? ", " shutdown one ", " shutting down an?y? ",
    " shut an?y? [%a' ]-power down ", " shut one ", " SET power is shutdown " }) ~= nil
end

local function cue_of(rule)
  local cue = wording.first(rule.text, { "[Ss]tress (.*)", "[Cc]omplications? (.*)" }) or ""
  cue = " " .. cue:gsub("%.$", "")
  for _, price in ipairs { ",? and gain .*", ",? to gain .*", ",? and earn .*", ",? to earn .*", " by %+1" } do
    cue = cue:gsub(price, "")
  end
  return #text.words(cue) > 1 and text.trim(cue) or nil
end

---@type import.Standard[]
return {
  {
    id = "conscious-activation", needs = "shutdown unconscious", allows = "recover stress trauma conditional",
    fill = function(slot, reading)
      slot.track = reading.ideas.trauma and reading.tracks[1] or nil
      return #reading.tracks <= 1
    end,
  },
  {
    id = "exhausted", names = { "Exhaustion" }, needs = "gains_pp shutdown", allows = RETURNS,
    fill = function(slot, reading)
      return (is_about_one_power(reading) or not reading.ideas.shutdown) and #reading.powers == 0
        and fill_ends(slot, reading, "opportunity transition")
    end,
  },
  {
    id = "gear", needs = "gains_pp shutdown", allows = RETURNS,
    fill = function(slot, reading, rule)
      local is_whole_set = reading.marked:find " SET " or peril.same(rule.name, "gear") and #reading.powers == 0
        or #reading.powers > 0 and #reading.powers == rule.set_size or reading.marked:find " this power set "
      return rule.set_size > 0 and is_whole_set and not is_about_one_power(reading)
        and fill_ends(slot, reading, "action") or false
    end,
  },
  { id = "growing-dread", needs = "ones_and_twos opportunity", allows = "only" },
  {
    id = "marked", names = { "Mutant" }, needs = "gains_pp affected", allows = "complication cue",
    fill = function(slot, reading, rule)
      local tag = wording.first(reading.spaced, { " (%S+) specific ", " anti (%S+) " })
        or text.tags(wording.first(reading.spaced, { " affected by ([^.,;]*)", " targeted by ([^.,;]*)" }) or "")[1]
        or peril.same(rule.name, "mutant") and "mutant"
      slot.tag = tag ~= "mutant" and tag or nil
      return tag and true or false
    end,
  },
  {
    id = "sore-spot", needs = "gains_pp step_up stress|complication", allows = "cue opponent ally",
    fill = function(slot, reading, rule)
      local tracks = { unpack(reading.tracks) }
      if reading.ideas.stress and #tracks == 0 then
        tracks = { "physical", "mental", "emotional" }
      end
      table.insert(tracks, reading.ideas.complication and "complication" or nil)
      slot.tracks, slot.cue = table.concat(tracks) ~= "emotional" and tracks or nil, cue_of(rule)
      return not reading.marked:find " ally's "
    end,
  },
  {
    id = "uncontrollable", needs = "gains_pp becomes complication",
    allows = "opportunity recover discard costs_pp shutdown conditional",
    fill = function(_, reading)
      return #reading.powers == 0 and (reading.spaced == " " or reading.marked:find " powers? " ~= nil)
    end,
  },
}
