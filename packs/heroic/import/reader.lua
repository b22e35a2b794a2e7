-- The reader of heroic sheets. It cuts the page into parts (parts.lua), finds where each sheet starts (split.lua),
-- gathers each one's traits (sheet.lua), and writes them as fields (fields.lua).

local fields = require "import/fields"
local milestones_of = require "import/milestones"
local parts = require "hazards:import/parts"
local parts_of = require "import/parts"
local read_sheet = require "import/sheet"
local split = require "import/split"
local text = require "hazards:import/text"
local traits = require "import/traits"

local MOST_IN_A_SCENE = 12

-- Only heroes have milestones and plot points, and only the GM's characters have other affiliations or spend doom.
local function kind_of(section, sheet, affiliations)
  local rules = sheet.rule_text
  local spends_points = rules:find "%f[%a]pp%f[%A]" or rules:find "plot point"
  if sheet.milestones[1] or section.kind then
    return sheet.milestones[1] and "hero" or section.kind
  elseif next(affiliations) and not fields.suit_a_hero(affiliations) then
    return "villain", spends_points and "a hero cannot have its affiliations"
  elseif spends_points then
    return "hero"
  elseif rules:find "spend [%w ]-doom" or rules:find "%d doom" then
    return "villain"
  end
  return "hero", "nothing says whose it is"
end

local function add_sheet(page, section, known_sets)
  local sheet = read_sheet(page, section, known_sets)
  local affiliations = fields.paired(sheet.affiliations)
  local kind, guess = kind_of(section, sheet, affiliations)
  local draft = {
    page = page, kind = kind, about = section.about, enforced = {}, kept = {}, assumed = section.assumed,
    ranked = {}, unique_name = text.uniquely "%s (%s)",
  }
  for _, name in ipairs(peril.rules.affiliations) do
    draft.unique_name(name)
  end
  if guess then
    local format = "it is a %s, as %s; if not, change [%s.…] to hero or villain in each of its headers"
    table.insert(draft.assumed, format:format(kind, guess, kind))
  end
  local affiliation_dice = fields.affiliations(draft, affiliations)
  local power_sets = fields.power_sets(draft, sheet)
  local distinctions, specialties = fields.distinctions(draft, sheet), fields.specialties(draft, sheet)
  local sfx, limits = fields.slots(draft, sheet)
  local milestones = milestones_of(draft, sheet)
  for name in pairs(power_sets) do
    known_sets[name:lower()] = true
  end
  return kind, page:add {
    kind = kind,
    name = section.name or page:placeholder("Unnamed " .. peril.title(kind), "its name"),
    fields = {
      about = draft.about[1] and table.concat(draft.about, "; "),
      affiliations = affiliation_dice,
      distinctions = distinctions,
      power_sets = power_sets,
      sfx = sfx,
      limits = limits,
      specialties = specialties,
      milestones = milestones,
    },
    enforced = draft.enforced,
    kept = draft.kept,
    assumed = draft.assumed,
    try = "show {id}",
  }
end

-- A place's distinctions are on the line of their heading, or are a list under it.
local function read_place(page, section)
  local lines = {}
  for i = 2, math.min(#section.parts, 7) do
    local part = section.parts[i]
    local is_text = part.sort == "name" or part.sort == "prose" and part.inline or part.sort == "rated"
    if not is_text or #lines >= 3 and not part.lines[1].bullet or #lines > 0 and part.lines[1].after_gap then
      break
    end
    table.insert(lines, (part.text:gsub(" %(?[dD]8%)?", "")))
    parts.use(page, part)
    if part.inline then
      break
    end
  end
  if not lines[1] then
    return nil
  end
  parts.use(page, section.parts[1])
  local names = {}
  for i, name in ipairs(#lines == 1 and traits.distinctions(lines[1]) or lines) do
    names[i] = text.name(name)
  end
  return { name = section.name, distinctions = names, villains = {} }
end

local function add_place(page, place)
  local quoted = {}
  for i, name in ipairs(place.distinctions) do
    quoted[i] = peril.quote(name)
  end
  local setup = { "set scene.distinctions " .. table.concat(quoted, ",") }
  for _, id in ipairs(#place.villains <= MOST_IN_A_SCENE and place.villains or {}) do
    table.insert(setup, "add " .. id)
  end
  page:add {
    kind = "scene",
    name = place.name or page:placeholder("Unnamed Place", "its name"),
    fields = { game = "heroic", setup = setup },
    enforced = { "the scene distinctions " .. peril.join(place.distinctions, "and") },
    assumed = { setup[2] and "the villains that follow it on the page are all there" },
    try = "play {id}",
  }
end

-- Text that stops the page with no full stop may have been cut off.
local function mark_cut_off(last)
  if last and last.wraps and not text.is_finished(last.text) and not text.is_name(last.text)
    or last and last.wraps and last.text:find "%. %a+$" then
    last.is_cut_off = true
  end
end

local function is_place(section, following)
  local has = section.has
  return has.place and (section.parts[1].text:lower():find "distinction" or following and split.is_sheet(following))
    or section.parts[1].heading == "distinctions" and following and split.is_sheet(following)
end

peril.reader "sheets" {
  looks_for = 'heroic sheets: affiliations such as "Solo d8", or headings such as Power Sets over dice or SFX',
  read = function(page)
    local all = parts_of(page)
    mark_cut_off(all[#all])
    local sections, places, known_sets = split.sections(all), {}, {}
    for i, section in ipairs(sections) do
      local is_used = split.is_sheet(section)
      if is_used then
        local kind, id = add_sheet(page, section, known_sets)
        if kind == "villain" and places[1] then
          table.insert(places[#places].villains, id)
        end
      elseif is_place(section, sections[i + 1]) then
        is_used = read_place(page, section)
        table.insert(places, is_used)
      end
      for _, part in ipairs(is_used and section.title or {}) do
        parts.use(page, part)
      end
    end
    for _, place in ipairs(places) do
      add_place(page, place)
    end
    parts.report_leftovers(page, all)
  end,
}
