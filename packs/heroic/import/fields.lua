-- Turning what was read of a sheet into the fields of a hero or a villain.

local standard = require "import/standard"
local text = require "hazards:import/text"
local traits = require "import/traits"

local USUAL_POWER = "d8"

local fields = {}

---@class import.Draft
---@field page peril.Page
---@field kind string
---@field about string[]
---@field enforced string[]
---@field kept string[]
---@field assumed string[]
---@field ranked string[] the powers whose dice come from their names
---@field unique_name fun(name: string, hint?: string): string no two traits on a sheet may share a name

local function assume(draft, format, ...)
  table.insert(draft.assumed, format:format(...))
end

local function is_ladder_dice(dice)
  local count, die = dice:match "^(%d*)(d%d+)$"
  return text.is_ladder_die(die) and (count == "" or tonumber(count) > 1)
end

---Pairs the affiliations with their dice: in order if there are as many of each, or else with the die that follows.
---@param tokens { name: string?, die: string? }[]
---@return table<string, string>
function fields.paired(tokens)
  local names, dice, pairs = {}, {}, {}
  for i, token in ipairs(tokens) do
    table.insert(token.name and names or dice, token.name or token.die)
    if token.name and tokens[i + 1] then
      pairs[token.name] = tokens[i + 1].die
    end
  end
  if #names == 0 and #dice == #peril.rules.affiliations then
    names = peril.copy(peril.rules.affiliations)
  end
  for i, name in ipairs(#names == #dice and names or {}) do
    pairs[name] = dice[i]
  end
  return pairs
end

---Whether affiliations are such as a hero must have.
---@param written table<string, string>
---@return boolean
function fields.suit_a_hero(written)
  local names, dice = peril.rules.affiliations, peril.dice()
  for _, name in ipairs(names) do
    if not text.is_ladder_die(written[name]) then
      return false
    end
    dice = dice + peril.dice(written[name])
  end
  return dice == peril.rules.affiliation_dice or #names ~= #peril.rules.affiliation_dice
end

-- A hero's dice, shared out so as to keep any that the page gives and that fit.
local function usual_affiliations(written)
  local spare, shared = {}, {}
  for i, die in ipairs(peril.rules.affiliation_dice:list()) do
    spare[i] = tostring(die)
  end
  local kept = {}
  for _, name in ipairs(peril.rules.affiliations) do
    for i, die in ipairs(spare) do
      if die == written[name] then
        kept[name] = table.remove(spare, i)
        break
      end
    end
  end
  for _, name in ipairs(peril.rules.affiliations) do
    shared[name] = kept[name] or table.remove(spare, 1) or USUAL_POWER
  end
  return shared
end

---@param draft import.Draft
---@param written table<string, string>
function fields.affiliations(draft, written)
  local sound, as_written, all_sound = {}, {}, true
  for _, name in ipairs(peril.rules.affiliations) do
    if written[name] then
      sound[name], all_sound = written[name], all_sound and is_ladder_dice(written[name])
      table.insert(as_written, name .. " " .. written[name])
    end
  end
  if #as_written == 0 then
    return draft.page:placeholder(usual_affiliations(written), "the dice of its affiliations")
  elseif not all_sound or draft.kind == "hero" and not fields.suit_a_hero(written) then
    return draft.page:placeholder(usual_affiliations(written),
      ("affiliations that a %s can have; the page gives %s"):format(draft.kind, peril.join(as_written)))
  end
  return sound
end

---@param draft import.Draft
---@param sheet import.Sheet
function fields.distinctions(draft, sheet)
  local lines = sheet.distinctions
  if #lines == 1 or #lines == 2 and (lines[1] .. lines[2]):find ";" then
    lines = traits.distinctions(table.concat(lines, ";"))
    if #lines > 3 then
      assume(draft, "it has %d distinctions; join any that a comma has split", #lines)
    elseif #lines == 1 and #text.words(lines[1]) > 5 then
      assume(draft, '"%s" is one distinction; split it if it is several that have run together', lines[1])
    end
  elseif #lines == 0 and draft.kind == "hero" then
    assume(draft, "it has no distinctions, as none were found")
  end
  local names = {}
  for i = 1, math.min(#lines, 20) do
    table.insert(names, peril.id(lines[i]) ~= "" and draft.unique_name(text.name(lines[i])) or nil)
  end
  if #lines > 20 then
    assume(draft, "only its first 20 distinctions count")
  end
  return names
end

local function power_die(draft, name, written)
  local ranked = traits.die_of_rank(name)
  if text.is_ladder_die(written) then
    if ranked and ranked ~= written then
      assume(draft, "%s is %s as written, though that rank is usually %s", name, written, ranked)
    end
    return written
  elseif ranked and not written then
    table.insert(draft.ranked, name .. " " .. ranked)
    return ranked
  end
  return draft.page:placeholder(ranked or USUAL_POWER,
    ("the die of %s%s"):format(name, written and ", which cannot be " .. written or ""))
end

-- A set with no heading is called what its rules call it: "a Trident power".
local function name_from_rules(set)
  for _, rule in ipairs(set.rules) do
    for _, pattern in ipairs { " an?y? (%u[%a' -]-) powers?%f[%A]", "hut ?down (%u[%a' -]-)%f[^%a' -]" } do
      local name = rule.text:match(pattern)
      if name and text.is_title(name) and not traits.die_of_rank(name) then
        return name
      end
    end
  end
end

---Also settles the names of the sets and their powers, which `fields.slots` needs.
---@param draft import.Draft
---@param sheet import.Sheet
function fields.power_sets(draft, sheet)
  local sets, unique_set = {}, text.uniquely "%s (%s)"
  for _, set in ipairs(sheet.sets) do
    if set.powers[1] then
      local guessed = not set.name and name_from_rules(set)
      local is_named = set.name or guessed
      set.name = unique_set(is_named or "Powers")
      if guessed then
        assume(draft, "the set with %s is called %s, as in its rules", set.powers[1].name, set.name)
      end
      local powers = {}
      for _, power in ipairs(set.powers) do
        local name = draft.unique_name(power.name, power.note or set.name)
        if name ~= power.name then
          assume(draft, "a second %s is called %s, as each trait needs a name of its own", power.name, name)
        end
        if power.note then
          table.insert(draft.about, ("%s: %s"):format(power.name, power.note))
          table.insert(draft.kept, ('the note on %s, in "about"'):format(power.name))
        end
        powers[name], power.final_name = power_die(draft, name, power.die), name
      end
      sets[set.name] = is_named and powers
        or draft.page:placeholder(powers, "the name of the set with " .. set.powers[1].name)
    elseif set.name then
      assume(draft, "the set %s is left out, as no powers were found in it", set.name)
    end
  end
  if draft.ranked[1] then
    assume(draft, "dice from the words of rank: %s", peril.join(draft.ranked))
  end
  return sets
end

local function rank_for(die)
  for rank, own in pairs(peril.rules.specialty_dice) do
    if tostring(own) == die then
      return rank
    end
  end
end

local function specialty_rank(draft, specialty)
  local name, rank, die = specialty.name, specialty.rank, specialty.die
  local by_die = rank_for(die) or draft.kind ~= "hero" and text.is_ladder_die(die) and die
  if by_die and rank and by_die ~= rank then
    assume(draft, "%s goes by its die, %s, though the page calls it %s", name, die, rank)
  elseif die and rank and not by_die then
    assume(draft, "%s goes by its rank, %s, as no rank has a %s", name, rank, die)
  end
  return by_die or rank or draft.page:placeholder(rank_for(USUAL_POWER) or next(peril.copy(peril.rules.specialty_dice)),
    ("the rank of %s%s"):format(name, die and ", as none has a " .. die or ""))
end

---@param draft import.Draft
---@param sheet import.Sheet
function fields.specialties(draft, sheet)
  local specialties = {}
  for _, specialty in ipairs(sheet.specialties) do
    if specialty.note then
      table.insert(draft.about, ("%s: %s"):format(specialty.name, specialty.note))
    end
    if peril.id(specialty.name) ~= "" then
      specialties[draft.unique_name(specialty.name, "specialty")] = specialty_rank(draft, specialty)
    end
  end
  return specialties
end

local function describe(name, id, params)
  local details = {}
  for param, value in pairs(params) do
    local words = type(value) == "table" and peril.join(value) or value
    table.insert(details, words ~= "" and param ~= "cue" and param .. ": " .. words or nil)
  end
  return (peril.same(name, id) and name or ("%s, as %s"):format(name, id))
    .. (#details > 0 and " (" .. table.concat(details, "; ") .. ")" or "")
end

-- Returns the key and the slot for an SFX or a Limit.
local function slot_for(draft, rule, set, unique_key)
  local powers, final_names = {}, {}
  for i, power in ipairs(set.powers) do
    powers[i], final_names[power.name] = power.name, power.final_name
  end
  table.sort(powers, function(a, b)
    return #a > #b
  end)
  rule.set_size = #powers
  local id, params = standard.recognise(rule, set.name, powers)
  local name = rule.name ~= "" and rule.name or id and peril.title(id) or "Unnamed"
  local key = unique_key(id or peril.id(name) ~= "" and peril.id(name) or "rule")
  local trait = id or peril.is_trait(key) and "one-off" or nil
  local slot = { trait = trait ~= key and trait or nil, name = name, set = powers[1] and set.name }
  if id then
    params.power = params.power and final_names[params.power]
    for param, value in pairs(params) do
      slot[param] = value
    end
  end
  slot.text = rule.text ~= "" and rule.text or not id and name or nil
  table.insert(id and draft.enforced or draft.kept, id and describe(name, id, params) or name)
  if rule.is_cut_off then
    assume(draft, "the page ends in the text of %s, which may be cut off", name)
  end
  return key, slot
end

---@param draft import.Draft
---@param sheet import.Sheet
---@return table sfx
---@return table limits
function fields.slots(draft, sheet)
  local slots = { sfx = {}, limits = {} }
  local unique_keys = { sfx = text.uniquely "%s-%s", limits = text.uniquely "%s-%s" }
  for _, set in ipairs(sheet.sets) do
    for _, rule in ipairs(set.rules) do
      local key, slot = slot_for(draft, rule, set, unique_keys[rule.field])
      slots[rule.field][key] = slot
    end
  end
  return slots.sfx, slots.limits
end

return fields
