-- The standard SFX, by the ideas in their wording. standard.lua says how these are used.

local text = require "hazards:import/text"
local wording = require "hazards:import/wording"

local function fill_die(slot, reading)
  slot.die = reading.die ~= "d6" and reading.die or nil
  return not slot.die or text.is_ladder_die(slot.die)
end

local function fill_power(slot, reading)
  slot.power = reading.powers[1]
  return #reading.powers <= 1
end

local function fill_track(slot, reading)
  slot.track = reading.tracks[1] ~= "physical" and reading.tracks[1] or nil
  return #reading.tracks <= 1
end

local function fill_power_and_track(slot, reading)
  return fill_power(slot, reading) and fill_track(slot, reading)
end

local function fill_tags(slot, reading, patterns)
  local without_price = reading.spaced:gsub(" for 1 ?pp ", " "):gsub(" by spending .*", "")
  slot.tags = text.tags(wording.first(without_price, patterns) or "")
  return #slot.tags > 0
end

local function fill_afflict(slot, reading)
  if reading.ideas.stress then
    slot.kind = reading.tracks[1]
    return not reading.ideas.complication and #reading.tracks == 1 and fill_die(slot, reading)
  end
  local kind = wording.complication_kind(reading.spaced)
  kind = kind ~= "" and kind or wording.first(reading.spaced, { " complications? such as ([^.;)]*)",
    " complications? of ([^.,;)]*)" }) or ""
  local tags = text.tags(kind)
  slot.kind = tags[1] or "complication"
  return (#tags == 1 or kind == "") and fill_die(slot, reading)
end

local function fill_invulnerable(slot, reading)
  local exception = wording.first(reading.spaced, { " unless ([^.;)]*)", " except ([^.;)]*)", " but not ([^.;)]*)" })
  if exception then
    slot.except = text.tags(exception)
  end
  slot.tag = reading.tracks[1] ~= "physical" and reading.tracks[1] or nil
  local names_source = wording.first(reading.spaced:gsub(" unless .*", ""):gsub(" except .*", ""), { " from ", " by " })
  return (#reading.tracks == 1 or reading.spaced == " ") and not names_source and (not exception or #slot.except > 0)
end

local function fill_second_chance(slot, reading)
  local ideas = reading.ideas
  slot.on = {}
  for _, roll in ipairs { "attack", "reaction", "asset" } do
    table.insert(slot.on, ideas[roll] and not (roll == "attack" and ideas.reaction) and roll or nil)
  end
  table.insert(slot.on, ideas.recover and "recovery" or nil)
  table.insert(slot.on, reading.marked:find " actions? " and not ideas.attack and not ideas.recover and "action" or nil)
  return not ideas.opponent and not ideas.target and #reading.powers == 0
end

---@type import.Standard[]
return {
  {
    id = "absorption", needs = "reaction effect stunt", allows = "costs_pp step_up cue fail",
    fill = function(slot, reading)
      return fill_tags(slot, reading,
        { " against ([^.;]-) attack", " reaction to ([^.;]-) attack", " against ([^.,;]*)" })
    end,
  },
  { id = "afflict", needs = "die step_up complication|stress effect|complication", allows = "", fill = fill_afflict },
  { id = "area-attack", needs = "die effect each target", allows = "partial", fill = fill_die },
  { id = "berserk", needs = "borrow doom return step_up", allows = "" },
  { id = "boost", needs = "shutdown highest step_up another", allows = "opportunity transition recover conditional" },
  { id = "burst", needs = "step_up|double highest discard three_dice", allows = "", fill = fill_power },
  { id = "constructs", names = { "Construct" }, needs = "die step_up asset", allows = "", fill = fill_die },
  {
    id = "counterattack", names = { "Counter Attack", "Counterstrike" }, needs = "reaction effect free",
    allows = "stress costs_pp step_up", fill = fill_track,
  },
  {
    id = "dangerous", needs = "die step_back highest step_up", allows = "stress",
    fill = function(slot, reading)
      return (reading.die or "d6") == "d6" and fill_track(slot, reading)
    end,
  },
  { id = "focus", needs = "two_dice equal step_up split|becomes", allows = "partial" },
  {
    id = "healing", needs = "costs_pp recover ally stress|trauma", allows = "step_back",
    fill = fill_power_and_track,
  },
  {
    id = "invulnerable", names = { "Invulnerability" }, needs = "costs_pp ignore stress", allows = "trauma conditional",
    fill = fill_invulnerable,
  },
  {
    id = "immunity", names = { "Immune", "Immunities" }, needs = "costs_pp ignore",
    allows = "stress trauma complication",
    fill = function(slot, reading)
      local is_general = reading.ideas.stress or reading.ideas.complication or reading.ideas.effect
      local patterns = { " from ([^.;()]*)", " caused by ([^.;()]*)", " due to ([^.;()]*)" }
      table.insert(patterns, not is_general and " ignore ([^.;()]*)" or nil)
      return not reading.ideas.opponent and fill_tags(slot, reading, patterns)
    end,
  },
  {
    id = "multipower", names = { "Multi Power" }, needs = "several step_back", allows = "",
    fill = function(_, reading)
      return not reading.ideas.target
    end,
  },
  {
    id = "regenerate", names = { "Regeneration", "Healing Factor" }, needs = "costs_pp recover stress trauma",
    allows = "step_back", fill = fill_power_and_track,
  },
  { id = "second-chance", needs = "costs_pp reroll", allows = "reaction asset recover", fill = fill_second_chance },
  {
    id = "second-wind", needs = "stress doom move step_up|double", allows = "",
    fill = function(slot, reading)
      slot.tracks = (#reading.tracks > 1 or reading.tracks[1] ~= "physical") and reading.tracks or nil
      slot.gives = reading.ideas.double and not reading.ideas.step_up and "double" or nil
      return not reading.ideas.effect and not reading.ideas.opponent and not reading.ideas.target
        and not reading.marked:find " step up your %a+ stress "
    end,
  },
  {
    id = "unleashed", names = { "Unleash" }, needs = "step_up|double fail doom", allows = "",
    fill = function(slot, reading)
      return fill_power(slot, reading) and not reading.marked:find " up [%a ]-effect die "
    end,
  },
  {
    id = "versatile", needs = "split two_dice three_dice|step_back", allows = "die larger step_back",
    fill = fill_power,
  },
}
