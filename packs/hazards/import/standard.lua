-- Telling which of a hazard's standard traits an SFX or a Limit is.

local text = require "import/text"
local wording = require "import/wording"

local standard = {}

local NUMBERS = { two = 2, three = 3, four = 4, ["2"] = 2, ["3"] = 3, ["4"] = 4 }

local function ways_through(s)
  local list = wording.first(s, {
    " us[ei]n?g? ([^.;]-) attacks? ", " unless ([^.;]*)", " except ([^.;]*)", " vulnerable to ([^.;]*)",
    " only ([^.;]-) can ", " only ([^.;]-) h[ua]r[tm]s? ", " only be %a+ ([^.;]*)", " only by ([^.;]*)",
    " us[ei]n?g? ([^.;]*)", " stunts? ,? ?or ([^.;]*)",
  })
  return text.tags((list or ""):gsub(" %- ", " "):gsub("assets?", ""):gsub("resources?", ""):gsub(" to .*", ""))
end

-- Each has its usual names; the ideas that it `needs`, of which "a|b" is either; and those that would make it
-- some `other` rule. `read` fills in its slot, and returns false if the rule turns out to be another.
local TRAITS = {
  {
    id = "multi-attack", field = "sfx", names = { "Multi Attack", "Multiattack" },
    needs = "effect target|total each", other = "opportunity step_up step_back double reroll doom shutdown",
    read = function(s)
      return not s:find " %d?d%d" -- an area attack adds dice
    end,
  },
  {
    id = "immunity", field = "sfx", names = { "Immunity to Most Damage", "Immunity", "Immune" },
    needs = "stunt", other = "opportunity step_up step_back double reroll doom",
    read = function(s, slot)
      slot.except = ways_through(s)
      return s == " " or #slot.except > 0 or s:find " stunt" and (s:find " only " or s:find " must ")
    end,
  },
  {
    id = "spread", field = "sfx", names = { "Spread" },
    needs = "opportunity", other = "step_back double reroll shutdown complication stress",
    read = function(s, slot)
      local count, sides = s:match " (%d?)d(%d+) "
      if count and not text.is_ladder_die("d" .. sides) or count == "0" then
        return false
      end
      local steps = NUMBERS[s:match " (%w+) lowest " or s:match " (%w+) smallest " or s:match " lowest (%w+) "]
        or s:find " lowest die " and 1
      slot.dice = count and count .. "d" .. sides ~= "2d6" and count .. "d" .. sides or nil
      slot.steps = steps ~= 2 and steps or nil
      return s == " " or s:find " pool " and (count or steps)
    end,
  },
  {
    id = "hunger", field = "limits", names = { "Hunger", "Endless Hunger" },
    needs = "step_back highest", other = "opportunity step_up double reroll doom stress complication",
    read = function(s)
      return s == " " or wording.first(s, { " same ", " unchanged ", " as it ended ", " not ", "n't ", " no change " })
    end,
  },
  {
    id = "stress", field = "limits", names = { "Stress" },
    needs = "stress discard", other = "opportunity step_up double reroll doom",
    read = function(s)
      return s == " " or s:find " pool " or s:find " die "
    end,
  },
  {
    id = "only-complications", field = "sfx", names = { "Only Complications", "Only a Cold" },
    needs = "complication", other = "opportunity step_up step_back double reroll doom recover ignore",
    read = function(s, slot)
      slot.tag = text.tags(wording.complication_kind(s))[1]
      local never_stress = wording.first(s, { " never [%a ]-stress", " no stress", " not [%a ]-stress",
        " instead of [%a ]-stress", " rather than [%a ]-stress" })
      return s == " " or not s:find " %d?d%d" and not s:find " if " and not s:find " when "
        and (never_stress or s:find " only " and not s:find " stress " and s:find "inflict")
    end,
  },
}

---Whether a name is that of a standard trait.
---@param name string
---@return boolean
function standard.has_name(name)
  for _, trait in ipairs(TRAITS) do
    if peril.contains(trait.names, name) then
      return true
    end
  end
  return false
end

---Returns the id and the field of the trait that a rule is, and its parameters; or nil if it is in doubt.
---@param rule { name: string, text: string }
---@return string? id
---@return string? field
---@return table? slot
function standard.recognise(rule)
  local s = wording.spaced(rule.text)
  local ideas = wording.ideas(s)
  for _, trait in ipairs(#s <= wording.LONGEST and TRAITS or {}) do
    local missing, slot = wording.count_missing(ideas, trait.needs), {}
    local fits = missing == 0 or peril.contains(trait.names, rule.name) and (s == " " or missing == 1)
    if fits and not wording.has_any(ideas, trait.other) and trait.read(s, slot) then
      return trait.id, trait.field, slot
    end
  end
end

return standard
