-- The parts that only a heroic sheet has: affiliations, milestone triggers, and traits with ranks or dice.

local parts = require "hazards:import/parts"
local standard = require "import/standard"
local text = require "hazards:import/text"

local HEADINGS = {
  affiliation = "affiliations", affiliations = "affiliations",
  distinction = "distinctions", distinctions = "distinctions",
  powers = "powers", ["power set"] = "powers", ["power sets"] = "powers", powerset = "powers", powersets = "powers",
  specialty = "specialties", specialties = "specialties", speciality = "specialties", specialities = "specialties",
  skills = "specialties", milestone = "milestones", milestones = "milestones",
  aspects = "place", ["scene distinction"] = "place", ["scene distinctions"] = "place",
  ["location distinctions"] = "place", ["scene traits"] = "place",
  name = "name", codename = "name", ["code name"] = "name", ["hero name"] = "name",
  history = "other", background = "other", biography = "other", personality = "other", notes = "other",
  appearance = "other", comments = "other",
}

local FILLER = text.set "or and pp +1 n a na none x"
local BARE_SIZES = text.set "4 6 8 10 12"

-- What sheets print beside their traits: reminders of the rules, stress tracks, and a page's number.
local BOILERPLATE = {
  "^%(?d[48][^%a]*pp[^%a]*or d[48]%)?$", "^%(?d[48] or d[48][^%a]*pp%)?$", "^%(?d[48] or d[48]%)?$", "^or$",
  "^%+?1? ?pp$", "^xp$", "^%[.*%]$", "4 d?6 d?8 d?10", "page %d", "^jump to", "^back to main", "^from .*wiki",
  "^leave a comment", "^posted %l", "^share this", "^contents$", "^edit$", "^stress ?/? ?%a*$", "https?://",
}

-- Reads a run of affiliations and dice from the start of some text, and returns them with the rest.
local function cut_affiliations(s, names)
  local tokens, stop, named = {}, 1, 0
  for word, after in s:gmatch "([%w+\128-\225\227-\255]+)()" do
    local lower = word:lower()
    if names[lower] then
      named = named + 1
      table.insert(tokens, { name = names[lower] })
    elseif lower:find "^%d?%d?d%d+$" or named > 0 and BARE_SIZES[lower] then
      table.insert(tokens, { die = lower:find "d" and lower:gsub("^1d", "d") or "d" .. lower })
    elseif not FILLER[lower] or #tokens == 0 then
      break
    end
    stop = after
  end
  return tokens, named, text.trim(s:sub(stop):match "^[.)%]]*(.*)")
end

-- A name may come before the affiliations, and distinctions after them.
local function affiliation_parts(s, names)
  for start, word in s:gmatch "()(%a+)" do
    if names[word:lower()] then
      local before = text.plain(s:sub(1, start - 1))
      local is_die_first = before:find "^%d?[dD]%d+:? $"
      local tokens, named, rest = cut_affiliations(is_die_first and s or s:sub(start), names)
      local name = not is_die_first and text.trim(before:match "^(.-)[ .(%[]*$") or ""
      local has_die = #tokens > named
      local is_set_off = name == "" or has_die and text.is_name(name) and (named > 1 or before:find "[:(.,-] ?$")
      if not is_set_off or rest ~= "" and (rest:find "^%l" or not has_die and named < 3) then
        return nil
      end
      local found = { name ~= "" and { sort = "name", text = name } or nil }
      table.insert(found, { sort = "affiliations", text = s, tokens = tokens })
      if rest ~= "" then
        local items = text.rated(rest)
        table.insert(found, { sort = items and "rated" or "distinctions", text = rest, items = items })
      end
      return found
    end
  end
end

-- Reads "1 XP when …", as often as it comes, and any title before the first.
local function trigger_parts(s)
  local starts = {}
  for start, xp, stop in s:gmatch "()%(?%f[%w](%d%d?) ?[Xx][Pp]%f[%A]%)?()" do
    if xp == "1" or xp == "3" or xp == "10" then
      table.insert(starts, { start = start, stop = stop, xp = tonumber(xp) })
    end
  end
  local title = starts[1] and text.trim(text.plain(s:sub(1, starts[1].start - 1))):gsub("%.$", "")
  if not title or title ~= "" and not (starts[1].xp == 1 and text.is_title(title)) then
    return nil
  end
  local found = { title ~= "" and { sort = "name", text = title } or nil }
  for i, at in ipairs(starts) do
    local words = s:sub(at.stop, starts[i + 1] and starts[i + 1].start - 1):gsub("^ ?–", ""):gsub("^ ?—", "")
    table.insert(found, { sort = "trigger", xp = at.xp, text = text.trim(words), wraps = true })
  end
  return found
end

local function classify(s, names)
  local lower = s:lower()
  for _, pattern in ipairs(#s <= 120 and BOILERPLATE or {}) do
    if lower:find(pattern) then
      return { { sort = "boilerplate", text = s } }
    end
  end
  local found = lower:find("xp", 1, true) and trigger_parts(s) or affiliation_parts(s, names)
  if found then
    return found
  end
  local dice, _, rest = cut_affiliations(s:find "^%d%d? %d%d? %d%d?$" and s:gsub("%d+", "d%0") or s, names)
  if #dice > 0 and rest == "" then
    return { { sort = "dice", text = s, tokens = dice } }
  end
  local items = lower:find "d%d" and text.rated(s)
  if items then
    return { { sort = "rated", text = s, items = items } }
  elseif #s > 70 and text.is_title(s) then
    return { { sort = "name", text = s, is_long = true } }
  elseif #s <= 70 and s:find "^%u[^.]- [%[(].*[Ii]dentity[%])]?$" then -- as in "Lark (Odile Marsh), secret identity"
    return { { sort = "name", text = s } }
  end
end

-- In a table that has been pasted, each trait's die may be on the line after its name.
local function with_dice_joined(all)
  local joined = {}
  for _, part in ipairs(all) do
    local last = joined[#joined]
    if part.sort == "dice" and #part.tokens == 1 and last and last.sort == "name" then
      last.sort, last.items = "rated", { { name = text.name(last.text), die = part.tokens[1].die } }
      table.insert(last.lines, part.lines[1])
    else
      joined[#joined + 1] = part
    end
  end
  return joined
end

---Returns the parts of a page of heroic sheets.
---@param page peril.Page
---@return import.Part[]
return function(page)
  local names = {}
  for _, name in ipairs(peril.rules.affiliations) do
    names[name:lower()] = name
  end
  return with_dice_joined(parts.of(page, {
    headings = HEADINGS,
    is_standard = standard.has_name,
    classify = function(s)
      return classify(s, names)
    end,
  }))
end
