-- A character's sheet, in the order that players know: affiliations, distinctions, each power set with its SFX and
-- Limits, specialties, and then how they stand now.

local notation = require "rules/notation"
local offers = require "rules/offers"
local powers = require "rules/powers"
local sheet = require "rules/sheet"
local shutdown = require "rules/shutdown"
local tags = require "rules/tags"
local text = require "display/text"

local DRAWN = {
  "affiliations", "distinctions", "power_sets", "specialties", "tags", "sfx", "limits", "acts_with", "reacts_with",
  "stress", "trauma", "complications", "assets", "resources", "asset_tags", "resource_tags",
  "asset_lasts", "shut_down", "power_changes", "stored_stunt", "mob", "stressed_out", "pp", "seized",
}

local invocable = offers.lister "invoke"

local function draw(title, parts, separator)
  local value = type(parts) == "table" and table.concat(parts, separator or ", ") or parts
  if value ~= "" then
    peril.draw_item(title, value)
  end
end

local function affiliations(who)
  local parts = {}
  for _, name in ipairs(peril.rules.affiliations) do
    if who.affiliations[name] then
      table.insert(parts, peril.title(name) .. " " .. who.affiliations[name])
    end
  end
  return parts
end

local function with_tags(who, field, name, die)
  local own = tags.of(who, field, name)
  return ("%s %s%s"):format(name, die, own and #own > 0 and " (" .. peril.join(own) .. ")" or "")
end

local function tagged_dice(who, field)
  local parts = {}
  for name, die in pairs(who[field]) do
    table.insert(parts, with_tags(who, field, name, die))
  end
  return parts
end

local function set_powers(who, set)
  local parts = {}
  for name, printed in pairs(who.power_sets[set]) do
    local now = peril.contains(who.shut_down, name) and "shut down"
      or powers.dice(who.power_changes, name, printed) or "gone"
    table.insert(parts, with_tags(who, "powers", name, printed) .. (now ~= printed and (" [now %s]"):format(now) or ""))
  end
  return parts
end

-- The line that would use a trait now, between rolls.
local function how_to_invoke(slot, list)
  for _, offer in ipairs(list) do
    if offer.trait.key == slot.key and offer.trait.field == slot.field and (offer.earns or not offer.reminder) then
      return (" Type: %s %s %s"):format(slot.field == "limits" and "limit" or "use",
        notation.word(slot.owner.name), notation.word(slot.key))
    end
  end
  return ""
end

local function draw_slots(who, set, list)
  local several_sets = #sheet.names(who.power_sets) > 1
  for _, field in ipairs { "sfx", "limits" } do
    for _, slot in ipairs(peril.traits(who)) do
      -- A copy can be asked for a set, which a homebrew trait may not have.
      local written = slot.field == field and peril.copy(who[field][slot.key])
      if written and (written.set and powers.find_set(who, written.set)) == set then
        local title = (field == "sfx" and "SFX" or "Limit") .. (not set and several_sets and " (any set)" or "")
        draw(title, ("%s. %s%s"):format(slot.name, slot.text, how_to_invoke(slot, list)))
      end
    end
  end
end

local function specialties(who)
  local parts = {}
  for name, rank in pairs(who.specialties) do
    local die = peril.rules.specialty_dice[rank]
    table.insert(parts, die and ("%s %s %s"):format(name, peril.title(rank), die) or name .. " " .. rank)
  end
  return parts
end

local function changes(who)
  local parts = {}
  for _, change in ipairs(shutdown.list(who)) do
    local ends = change.until_return and ("when %s does"):format(change.until_return) or shutdown.describe(change.ends)
    table.insert(parts, ("%s, %s"):format(change.name, ends))
  end
  return parts
end

local function draw_sheet(who)
  local list = invocable(who) or {}
  peril.draw_head(who)
  draw("Affiliations", affiliations(who))
  draw("Distinctions", peril.copy(who.distinctions), "; ")
  for _, set in ipairs(sheet.names(who.power_sets)) do
    draw(set, set_powers(who, set))
    draw_slots(who, set, list)
  end
  draw_slots(who, nil, list)
  draw("Specialties", specialties(who))
  draw("Acts with", peril.copy(who.acts_with))
  draw("Reacts with", peril.copy(who.reacts_with))
  draw("Stress", text.named(who.stress))
  draw("Trauma", text.named(who.trauma))
  draw("Complications", text.named(who.complications))
  draw("Assets", tagged_dice(who, "assets"))
  draw("Resources", tagged_dice(who, "resources"))
  draw("Next roll", text.saved(who))
  draw("Returns", changes(who), "; ")
  draw("PP", peril.is(who, "hero") and tostring(who.pp) or "")
  peril.draw_fields(who, DRAWN)
end

peril.rule "sheet" {
  before = {
    show = function(_, e)
      if peril.is(e.target, "character") then
        e:instead(function()
          draw_sheet(e.target)
        end)
      end
    end,
  },
}
