-- What a sheet must be. Anyone whose sheet is not is refused when they are added, and by `peril check`.

local notation = require "rules/notation"
local sheet = require "rules/sheet"

local sheet_check = {}

local function affiliations_problem(who)
  local names, wanted, dice = peril.rules.affiliations, peril.rules.affiliation_dice, peril.dice()
  for _, name in ipairs(names) do
    local own = who.affiliations[name]
    if not own or #own ~= 1 then
      return ("a hero has one die for each of %s, but %s's %s is %s"):format(
        peril.join(names, "and"), who, name, own or "missing")
    end
    dice = dice + own
  end
  -- A house rule that changes how many affiliations there are, and not their dice, leaves the dice free.
  if #wanted == #names and dice ~= wanted then
    return ("%s's affiliations are %s; share %s among %s, or change the setting affiliation_dice"):format(
      who, dice, wanted, peril.join(names, "and"))
  end
end

local function specialties_problem(who)
  local ranks = peril.rules.specialty_dice
  for name, rank in pairs(who.specialties) do
    if not ranks[rank] and (peril.is(who, "hero") or not sheet.specialty_die(rank)) then
      return ("%s's specialty %s has the rank %s; give it %s"):format(
        who, name, rank, peril.join(sheet.names(ranks), "or"))
    end
  end
end

local function unknown(who, field, name, names)
  local close = #names > 0 and peril.match(name, names)
  return ("%s's %s names %s, which is not on the sheet; %s"):format(who, field, name,
    close and "write it in full, as " .. close or "it has " .. (#names > 0 and peril.join(names) or "no traits"))
end

local function names_problem(who)
  local names = {}
  for i, trait in ipairs(sheet.printed(who)) do
    if peril.contains(names, trait.name) then
      return ("%s has two traits called %s; rename one"):format(who, trait.name)
    end
    names[i] = trait.name
  end
  for _, field in ipairs { "assets", "resources", "complications" } do
    for name in pairs(who[field]) do
      table.insert(names, name)
    end
  end
  for _, field in ipairs { "acts_with", "reacts_with" } do
    for _, name in ipairs(who[field]) do
      if not peril.contains(names, name) and not (sheet.on_paper(who) and notation.dice(name)) then
        return unknown(who, field, name, names)
      end
    end
  end
  for name in pairs(who.tags) do
    if not peril.contains(names, name) and not sheet.on_paper(who) then
      return unknown(who, "tags", name, names)
    end
  end
end

---What is wrong with someone's sheet, or nil.
---@param who peril.Entity a character
---@return string?
function sheet_check.problem(who)
  return peril.is(who, "hero") and not sheet.on_paper(who) and affiliations_problem(who)
    or specialties_problem(who)
    or names_problem(who)
end

peril.rule "sheets" {
  before = {
    add = function(_, e)
      local problem = peril.is(e.target, "character") and sheet_check.problem(e.target)
      if problem then
        peril.refuse("%s", problem)
      end
    end,
  },
}

return sheet_check
