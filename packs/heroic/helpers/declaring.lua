-- Declaring a trait: its usual parameters, their check, and its question.

local harm = require "rules/harm"
local powers = require "rules/powers"
local sheet = require "rules/sheet"

local sfx = {}

---The `kinds` of a trait that any hero or villain may carry.
sfx.CHARACTERS = { "character" }

---The parameter `set`.
sfx.SET = { type = "text", help = "The power set that it belongs to." }

---The parameter `power`.
sfx.POWER = { type = "text", help = "The power that it is for, if not any of its set." }

---The parameter `track`.
sfx.TRACK = { default = "physical", options = harm.TRACKS, help = "The stress track." }

---The stress tracks.
sfx.TRACKS = harm.TRACKS

---A parameter that says how a shutdown ends.
---@param ... heroic.Ending its default
---@return table
function sfx.ends(...)
  local options = { "opportunity", "action", "transition", "condition" }
  return { type = "list of word", default = { ... }, options = options, help = "How the shutdown ends." }
end

local function unknown(self, noun, name, names)
  local close = #names > 0 and peril.match(name, names)
  local cure = close and "write it in full, as " .. close
    or #names > 0 and "give " .. peril.join(names, "or")
    or "add it to power_sets"
  return ("%s names the %s %s, which %s does not have; %s"):format(self.name, noun, name, self.owner, cure)
end

---A trait's `check`: its `set` must be on the sheet.
---@param self peril.Trait
---@return string? problem
function sfx.check_set(self)
  if self.set and not powers.find_set(self.owner, self.set) then
    return unknown(self, "power set", self.set, sheet.names(self.owner.power_sets))
  end
end

---A trait's `check`: its `set` and its `power` must be on the sheet, the one within the other.
---@param self peril.Trait
---@return string? problem
function sfx.check_power(self)
  local problem, names = sfx.check_set(self), powers.names(self.owner, self.set)
  if not problem and self.power and not peril.contains(names, self.power) then
    return unknown(self, self.set and self.set .. " power" or "power", self.power, names)
  end
  return problem
end

---The `check` of a trait that acts on a whole set: with several on the sheet, it must say which.
---@param self peril.Trait
---@return string? problem
function sfx.check_one_set(self)
  local sets = sheet.names(self.owner.power_sets)
  if not self.set and #sets > 1 then
    return ("%s must say which power set it is for; give it set = %q, or another"):format(self.name, sets[1])
  end
  return sfx.check_set(self)
end

---A question by which a command line chooses a trait, as in `dangerous` or `burst=double`. It is yes or no unless
---it has a `type`, and for text its options are the choices on offer.
---@param id string the trait's id
---@param spec peril.QuestionSpec at least its `help`
---@return peril.QuestionSpec
function sfx.question(id, spec)
  spec.type, spec.who, spec.optional = spec.type or "bool", "actor", true
  spec.prompt, spec.suggest = ("Use %s?"):format(peril.title(id)), spec.suggest or false
  if spec.type == "text" then
    spec.options = spec.options or function(roll)
      return roll.choices
    end
  end
  function spec.unused()
    return ("nobody can use %s here. %s For a defender, write WHO.%s"):format(peril.title(id), spec.help, id)
  end
  return spec
end

return sfx
