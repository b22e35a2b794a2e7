-- The reader of hazards. A hazard is a name, and then a run of headings, dice, SFX and Limits.

local parts = require "import/parts"
local standard = require "import/standard"
local text = require "import/text"

local USUAL_POOL = "3d8"
local MOST_PARTS = 60

local HEADINGS = {
  hazard = "hazard", ["type hazard"] = "hazard", power = "powers", powers = "powers", ["hazard powers"] = "powers",
  ["power set"] = "powers", pool = "pool", ["hazard pool"] = "pool", ["starting pool"] = "pool",
  ["dice pool"] = "pool", ["hazard dice"] = "pool", asset = "assets", assets = "assets",
}

-- Reads a pool such as "2d8, d6", or "Hazard Pool 3d8".
local function pool_in(s)
  local dice = {}
  s = s:lower():gsub("^hazard ", ""):gsub("^starting ", ""):gsub("^pool", "")
  local rest = s:gsub("%f[%w]([1-9]?)d(%d+)", function(count, sides)
    table.insert(dice, text.is_ladder_die("d" .. sides) and count .. "d" .. sides or nil)
    return text.is_ladder_die("d" .. sides) and "" or nil
  end)
  return #dice > 0 and #dice <= 10 and not rest:gsub("and", ""):find "%w" and table.concat(dice, " ") or nil
end

local function classify(s)
  local name = s:match "^(.+) %([Hh]azard%)$" or text.plain(s):match "^(.+) %- [Hh]azard$"
  if name or s:lower() == "type: hazard" then
    local marker = { sort = "heading", heading = "hazard", text = "Hazard" }
    return name and { { sort = "name", text = name }, marker } or { marker }
  elseif s:find "[dD]%d" then
    local pool = pool_in(s)
    local items = not pool and text.rated(s)
    return (pool or items) and { { sort = pool and "pool" or "rated", text = s, pool = pool, items = items } } or nil
  end
end

local LAYOUT = { headings = HEADINGS, classify = classify, is_standard = standard.has_name }
local IN_A_BLOCK = text.set "heading pool rated sfx limits"

-- Returns the part that names the block which starts at an index, and any description between them.
local function name_before(all, first)
  local about
  for i = first - 1, math.max(first - 3, 1), -1 do
    if all[i].sort == "name" and not all[i].used then
      return all[i], i == first - 2 and about or nil
    elseif all[i].sort ~= "prose" then
      return nil
    end
    about = all[i]
  end
end

-- Returns the block that starts at an index, and the index after it. A description may follow the word Hazard.
local function block_at(all, first)
  local block, i = { parts = {} }, first
  block.name, block.about = name_before(all, first)
  while all[i] and i < first + MOST_PARTS do
    local part, follows_marker = all[i], i > first and all[i - 1].heading == "hazard"
    if part.heading == "hazard" and i > first + 3 then
      break
    elseif IN_A_BLOCK[part.sort] then
      table.insert(block.parts, part)
    elseif part.sort == "name" and follows_marker and (part.inline or not block.name) then
      block.name, block.about = part, nil
    elseif part.sort == "prose" and i <= first + 2 and all[i + 1] and IN_A_BLOCK[all[i + 1].sort] then
      block.about = part
    else
      break
    end
    i = i + 1
  end
  return block, i
end

-- A block is a hazard if it has dice or rules, and either says that it is one or has what only hazards have.
local function is_hazard(block)
  local has = {}
  for _, part in ipairs(block.parts) do
    local lower = part.text:lower()
    if lower:find "%d ?pp%f[%A]" or lower:find "^solo %d?d%d" or lower:find "^team %d?d%d" then
      return false -- a character's sheet
    end
    has[part.heading and part.heading .. " heading" or part.sort] = true
    has.own_rule = has.own_rule or lower:find "hazard pool" or lower:find "^immunity to most"
  end
  local has_rules = has.sfx or has.limits
  return (has.pool or has.rated) and (has["hazard heading"] or has.own_rule)
    or has["pool heading"] and has.pool and has.rated
    or has["hazard heading"] and has_rules and block.name ~= nil
end

local function add_rule(hazard, field, rule)
  local id, own_field, params = standard.recognise(rule)
  local name = rule.name ~= "" and rule.name or id and peril.title(id) or "Unnamed"
  local slot, key = { name = name }, id
  if id and not hazard.standard[id] then
    hazard.standard[id], field = params, own_field
    for param, value in pairs(params) do
      slot[param] = value
    end
    local tags = params.except and #params.except > 0 and ", yielding to " .. peril.join(params.except, "or") or ""
    table.insert(hazard.enforced, (peril.same(name, id) and name or ("%s, as %s"):format(name, id)) .. tags)
  else
    key = peril.id(name) ~= "" and peril.id(name) or "rule"
    key = hazard.unique_key(peril.is_trait(key) and "own-" .. key or key)
    table.insert(hazard.kept, name)
  end
  slot.text = rule.text ~= "" and rule.text or key ~= id and name or nil
  hazard[field][key] = slot
end

local function add_dice(page, hazard, field, items)
  for _, item in ipairs(items) do
    local name = hazard.unique_name(item.name)
    hazard[field][name] = text.is_ladder_die(item.die) and item.die
      or page:placeholder("d8", ("the die of %s, which must be one from d4 to d12"):format(name))
    if item.note then
      table.insert(hazard.about, ("%s: %s"):format(name, item.note))
    end
  end
end

local function read_block(page, block)
  local hazard = {
    about = { block.about and block.about.text }, powers = {}, assets = {}, sfx = {}, limits = {}, standard = {},
    enforced = {}, kept = {}, unique_key = text.uniquely "%s-%s", unique_name = text.uniquely "%s (%s)",
  }
  local field = "powers"
  for _, part in ipairs(block.parts) do
    if part.sort == "heading" then
      field = part.heading == "assets" and "assets" or "powers"
    elseif part.sort == "pool" then
      hazard.pool = hazard.pool or part.pool
    elseif part.sort == "rated" then
      add_dice(page, hazard, field, part.items)
    else
      for _, rule in ipairs(parts.rules(part)) do
        add_rule(hazard, part.sort, rule)
      end
    end
    if part.sort ~= "pool" or part.pool == hazard.pool then
      parts.use(page, part)
    end
  end
  for _, part in pairs { name = block.name, about = block.about } do
    parts.use(page, part)
  end
  return hazard
end

local function assumptions(hazard)
  local assumed, absent = {}, {}
  for _, id in ipairs { "multi-attack", "immunity", "spread", "hunger", "stress" } do
    if not hazard.standard[id] then
      table.insert(absent, id)
    end
  end
  if #absent > 0 then
    table.insert(assumed, ("it also has the usual %s, as every hazard does; set any to false to remove it"):format(
      peril.join(absent, "and")))
  end
  if not hazard.standard.immunity or #hazard.standard.immunity.except == 0 then
    table.insert(assumed, "only a stunt can stress it; list any tags that can in sfx.immunity.except")
  end
  if not next(hazard.powers) then
    table.insert(assumed, "it has no powers, as the page gives none")
  end
  return assumed
end

local function add_hazard(page, block)
  local hazard = read_block(page, block)
  local only = hazard.standard["only-complications"]
  page:add {
    kind = "hazard",
    name = block.name and text.name(block.name.text) or page:placeholder("Unnamed Hazard", "its name"),
    fields = {
      about = #hazard.about > 0 and table.concat(hazard.about, " ") or nil,
      pool = hazard.pool or page:placeholder(USUAL_POOL,
        ("its pool, for which %s will do; peril sim with --target finds a fair one"):format(USUAL_POOL)),
      powers = hazard.powers,
      assets = hazard.assets,
      complication = only and only.tag and peril.title(only.tag),
      sfx = hazard.sfx,
      limits = hazard.limits,
    },
    enforced = hazard.enforced,
    kept = hazard.kept,
    assumed = assumptions(hazard),
    try = hazard.pool and "show {id}" or "sim {id} --target 70%",
  }
end

peril.reader "hazards" {
  looks_for = 'hazards: a name, the word "Hazard" or a hazard pool, and powers such as "Flames d8", SFX or Limits',
  read = function(page)
    local all, i = parts.of(page, LAYOUT), 1
    while all[i] do
      if IN_A_BLOCK[all[i].sort] then
        local block
        block, i = block_at(all, i)
        if is_hazard(block) then
          add_hazard(page, block)
        end
      else
        i = i + 1
      end
    end
    parts.report_leftovers(page, all)
  end,
}
