-- What the commands that spend XP share.

local powers = require "rules/powers"
local sheet = require "rules/sheet"
local sheet_check = require "rules/sheet-check"
local transition = require "campaign/transition"
local unlockables = require "campaign/unlockables"
local xp = require "campaign/xp"

local buying = {}

---The power sets that are a hero's to keep, and so to improve.
---@param hero peril.Entity
---@return string[]
function buying.sets(hero)
  local sets = {}
  for set in pairs(hero.power_sets) do
    if not unlockables.lends(hero, set) then
      table.insert(sets, set)
    end
  end
  return sets
end

---The question of which power set gets something new.
buying.SET = {
  id = "set",
  prompt = "In which power set?",
  who = "hero",
  options = function(about)
    return buying.sets(about.hero)
  end,
}

---A hero's Limits, or only those of one set.
---@param hero peril.Entity
---@param set? string
---@return peril.Trait[]
function buying.limits(hero, set)
  local limits = {}
  for _, slot in ipairs(sheet.slots(hero)) do
    if slot.field == "limits" and (not set or buying.set_of(slot) == set) then
      table.insert(limits, slot)
    end
  end
  return limits
end

---The set that an SFX or a Limit names or, if it names none, its owner's only set.
---@param slot peril.Trait
---@return string?
function buying.set_of(slot)
  local hero = slot.owner
  local written, sets = peril.copy(hero[slot.field][slot.key]).set, buying.sets(hero)
  return written and powers.find_set(hero, written) or #sets == 1 and sets[1] or nil
end

---The options of a question that picks one of its hero's Limits.
---@param about { hero: peril.Entity }
---@return string[][]
function buying.limit_options(about)
  local options = {}
  for i, slot in ipairs(buying.limits(about.hero)) do
    options[i] = { slot.key, slot.name }
  end
  return options
end

---Pays one of the prices in the setting xp_prices.
---@param hero peril.Entity
---@param key string
---@param what string
---@param count? integer
function buying.pay(hero, key, what, count)
  local price = peril.rules.xp_prices[key]
  if not price then
    peril.refuse("XP cannot buy %s in this game; the setting xp_prices has no %s", what, key)
  end
  xp.spend(hero, price * (count or 1), what)
end

---@class heroic.Purchase
---@field help string
---@field example string
---@field usage? string
---@field paper? boolean a hero whose sheet is on paper may buy it too
---@field questions (string|peril.QuestionSpec)[] those after the hero
---@field buy fun(hero: peril.Entity)

---A command that spends a hero's XP, and leaves their sheet valid.
---@param purchase heroic.Purchase
---@return peril.CommandSpec
function buying.command(purchase)
  local buyer = {
    id = "hero",
    type = "entity",
    kinds = "hero",
    prompt = "Who spends XP?",
    check = function(hero)
      if transition.must_wait() then
        return "within an act, XP is spent in a transition scene; until then it buys only unlockables"
      elseif sheet.on_paper(hero) and not purchase.paper then
        return ("%s's sheet is on paper; change it there, and pay with xp remove"):format(hero)
      elseif hero.xp == 0 then
        return ("%s has no XP"):format(hero)
      end
    end,
  }
  return {
    help = purchase.help,
    example = purchase.example,
    usage = purchase.usage,
    player = "hero",
    questions = { buyer, unpack(purchase.questions) },
    run = function()
      local hero = peril.ask "hero"
      purchase.buy(hero)
      local problem = sheet_check.problem(hero)
      if problem then
        peril.refuse("%s", problem)
      end
    end,
  }
end

-- What a new SFX or Limit may be given on the line, as on a sheet. Any other parameter can be set afterwards.
local SLOT_KEYS = {
  "name", "text", "power", "track", "tracks", "tag", "tags", "kind", "cue", "ends",
  "when", "if", "cost", "gain", "after", "restrict",
}

---The questions for a new SFX or Limit, after any of the command's own.
---@param ... peril.QuestionSpec
---@return peril.QuestionSpec[]
function buying.slot_questions(...)
  local questions = {
    {
      id = "trait",
      prompt = "Which standard trait, such as focus or gear?",
      help = "The manual's page on SFX lists the standard ones, and says how the GM can add one of your own.",
      who = "hero",
    },
    buying.SET,
    ...,
  }
  for _, key in ipairs(SLOT_KEYS) do
    table.insert(questions, { id = key, prompt = ("Its %s?"):format(key), optional = true, suggest = false })
  end
  return questions
end

---Asks for an SFX or a Limit, and puts it on a sheet.
---@param hero peril.Entity
---@param field "sfx"|"limits"
function buying.add_slot(hero, field)
  local trait = peril.ask("trait"):lower():gsub("%s+", "-")
  local slot = { set = #buying.sets(hero) > 0 and peril.ask "set" or nil }
  for _, key in ipairs(SLOT_KEYS) do
    slot[key] = peril.ask(key)
  end
  local key, copies = trait, 1
  while hero[field][key] do
    copies = copies + 1
    key, slot.trait = ("%s-%d"):format(trait, copies), trait
  end
  local function put()
    hero[field][key] = slot
  end
  if not pcall(put) then
    slot.set = peril.given "set" and slot.set or nil -- a pack's own trait may take no set
    put()
  end
end

return buying
