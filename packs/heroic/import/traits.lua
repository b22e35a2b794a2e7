-- Reading distinctions, powers and specialties from the text that lists them.

local text = require "hazards:import/text"

local traits = {}

local POWER_RANKS = { enhanced = "d8", expert = "d8", superhuman = "d10", master = "d10", godlike = "d12" }

-- The words that usually end a power's name. They divide powers whose dice and commas have been lost.
local POWER_NOUNS = text.set [[strength stamina durability reflexes speed senses flight weapon blast blasts influence
  control mastery supremacy sorcery teleport teleportation telepathy intangibility invisibility shapeshifting
  stretching growth shrinking swingline leaping swimming burrowing mimic resistance transmutation wallcrawling]]

local function last_word(name)
  return name:lower():match "(%S*)$"
end

---The die that a power's name implies, such as d10 for Superhuman Strength.
---@param name string
---@return string?
function traits.die_of_rank(name)
  return POWER_RANKS[name:lower():match "^(%a+) "]
end

---Whether a name ends as powers usually do.
---@param name string
---@return boolean
function traits.ends_as_power(name)
  return POWER_NOUNS[last_word(name)] == true
end

local function rank_of(word)
  for rank in pairs(peril.rules.specialty_dice) do
    if peril.same(rank, word) then
      return rank
    end
  end
end

---Reads powers that have no dice, such as "Enhanced Speed Godlike Strength Water Influence".
---@param s string
---@return import.Rated[]
function traits.powers_without_dice(s)
  local items = {}
  for listed in text.plain(s):gmatch "[^,;]+" do
    local words = {}
    local function finish()
      table.insert(items, #words > 0 and { name = text.name(table.concat(words, " ")) } or nil)
      words = {}
    end
    for word in listed:gmatch "[^%s.]+" do
      if POWER_RANKS[word:lower()] and not (#words == 1 and word:lower() == "master") then
        finish()
      end
      table.insert(words, word)
      if POWER_NOUNS[word:lower()] then
        finish()
      end
    end
    finish()
  end
  return items
end

-- Reads "Combat Expert", "Combat (Expert)", "Expert Combat" or "Expert: Combat", with or without a die.
local function specialty(item, rank_so_far)
  local words = text.words(item.name:gsub("[:()]", " "):gsub(" %- ", " "))
  local rank = item.note and rank_of(item.note)
  local is_last = #words > 1 and rank_of(words[#words])
  local is_first = not is_last and #words > 1 and rank_of(words[1])
  if is_last or is_first then
    table.remove(words, is_last and #words or 1)
  end
  return {
    name = table.concat(words, " "), rank = rank or is_last or is_first or rank_so_far, die = item.die,
    note = not rank and item.note or nil, is_plainly_one = (rank or is_last) and true,
  }, is_first and item.name:find ":" and is_first or rank_so_far
end

---Reads a part as specialties. The second result is whether each ends in a rank, as nothing else does.
---@param part import.Part
---@return { name: string, rank: string?, die: string?, note: string? }[]
---@return boolean
function traits.specialties(part)
  local items = {}
  for _, item in ipairs(part.items or { { name = part.text:gsub("%.$", "") } }) do
    -- With no dice, a rank is all that divides "Combat Expert Mystic Expert".
    local divided = text.plain(item.name):gsub("(%S) (%(?(%a+)%)?) ", function(before, written, word)
      return before ~= "," and rank_of(word) and ("%s %s, "):format(before, written) or nil
    end)
    for name in divided:gmatch "[^,;]+" do
      table.insert(items, text.trim(name) ~= "" and { name = text.name(name) } or nil)
    end
    if items[1] then
      items[#items].die, items[#items].note = item.die, item.note
    end
  end
  local found, all_ranked, rank = {}, #items > 0, nil
  for i, item in ipairs(items) do
    found[i], rank = specialty(item, rank)
    all_ranked = all_ranked and found[i].is_plainly_one == true
  end
  return found, all_ranked
end

---Divides one line into distinctions. Commas divide it only if nothing else does, and not before a small letter.
---@param s string
---@return string[]
function traits.distinctions(s)
  s = s:gsub("•", ";"):gsub("·", ";"):gsub(" [/|] ", ";"):gsub("“", '"'):gsub("”", '"'):gsub('",? "', '";"')
  local items = text.split(s:gsub('([^.])%.$', "%1"), s:find ";" and ";" or ",")
  local found = {}
  for _, item in ipairs(items) do
    local is_rest = not s:find ";" and #found > 0 and item:find "^ ?[%l%d]" and s:find "^%L"
    if is_rest and #items > 3 then
      found[#found] = found[#found] .. "," .. item
    elseif text.trim(item) ~= "" then
      table.insert(found, (item:gsub("^ and ", "")))
    end
  end
  return found
end

return traits
