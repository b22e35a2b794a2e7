-- The questions that make up a pool: its traits, its SFX, a stunt and its tags.

local hazard = require "hazards:hazard"
local mobs = require "rules/mobs"
local notation = require "rules/notation"
local offers = require "rules/offers"
local points = require "rules/points"
local pool = require "rules/pool"
local roll = require "rules/roll"
local sheet = require "rules/sheet"
local suggest = require "rules/suggest"
local traits = require "rules/traits"

local function price(actor)
  return peril.is(actor, "hero") and "1 PP" or "a doom die"
end

local function label(trait, actor)
  local sort = trait.sort
  if sort == "power" then
    return ("%s %s"):format(trait.die, trait.group)
  elseif sort == "own-stress" then
    return ("%s for %s; it steps up"):format(trait.die, price(actor))
  elseif sort == "stress" or sort == "trauma" or sort == "complication" then
    return ("%s the opponent's %s"):format(trait.die, sort)
  end
  return ("%s %s"):format(trait.die, sort)
end

-- A distinction that hinders, or a specialty that is split, is written NAME:DICE.
local function add_forms(options, trait, actor)
  if trait.sort == "distinction" then
    local gain = peril.is(actor, "hero") and "hinders, and earns 1 PP" or "hinders, and doom grows"
    table.insert(options, { trait.word .. ":" .. peril.rules.hindrance_die, gain })
  elseif trait.sort == "specialty" then
    for _, dice in ipairs(notation.splits(trait.die, "d6")) do
      table.insert(options, { trait.word .. ":" .. dice, "split" })
    end
  end
end

-- Every trait with its dice, then what can be bought, then the SFX that could join the suggested pool, and last the
-- other forms of the traits.
local function pool_options(side)
  local actor, options = side.actor, {}
  if sheet.on_paper(actor) then
    return options
  end
  for _, trait in ipairs(traits.of(side).list) do
    table.insert(options, { trait.word, label(trait, actor) })
  end
  if points.can_pay(actor) then
    table.insert(options, { "push", ("%s for %s"):format(peril.rules.push_die, price(actor)) })
  end
  local preview = pool.preview(side, suggest.pool(side))
  for _, option in ipairs(offers.options(roll.sfx_offers(actor, preview) or {})) do
    table.insert(options, option)
  end
  for _, trait in ipairs(traits.of(side).list) do
    add_forms(options, trait, actor)
  end
  return options
end

local function pool_question(spec)
  spec.type, spec.who, spec.open, spec.options = "list of text", "actor", true, pool_options
  function spec.check(word, side)
    local trait = traits.of(side).by_word[word]
    if (not trait or trait.shut_down) and word ~= "+" then
      local _, _, problem = notation.read(side, word)
      return problem
    end
  end
  return spec
end

peril.question "pool" (pool_question {
  prompt = function(side)
    if sheet.on_paper(side.actor) then
      return "Which dice make the pool? Give one for each trait, such as d10, d8, d8."
    end
    return "Which traits or dice make the pool?"
  end,
  brief = "Choose other traits, or let a distinction hinder",
  help = "One trait from each group is free. A plot point buys another, a push, a stunt or your own stress die. "
    .. "A distinction may hinder as a d4, which earns a plot point, and a specialty may split into smaller dice.",
  rest = true,
  optional = true,
  suggest = suggest.pool,
  unused = function()
    return "a hazard rolls its own pool, so give it no dice; commas join targets, and the dice of react="
  end,
})

peril.question "react" (pool_question {
  help = "The defender's traits or dice, and any SFX. A plot point adds a push or a stunt.",
  routine = true,
  prompt = function(side)
    if side.attack.total == 0 then
      return ("The attack has failed. Does %s roll anyway, to hit back?"):format(side.actor)
    end
    local text = ("What %s %s roll against %d, effect %s?"):format(
      mobs.agree(side.actor, "does"), side.actor, side.attack.total, peril.join(side.stake))
    local words = not sheet.on_paper(side.actor) and suggest.pool(side)
    return words and ("%s The sheet suggests %s."):format(text, pool.describe(pool.preview(side, words).hand)) or text
  end,
  suggest = function(side)
    if side.attack.total == 0 then
      return {}
    end
    return suggest.pool(side)
  end,
})

offers.question("sfx", {
  prompt = offers.prompt,
  help = "Several SFX may join a roll, each once. One that belongs to a power set needs a power of it in the pool.",
  optional = true,
})

-- The tags that get past the Immunity of any of the targets.
local function tag_options(about)
  local options = {}
  for _, target in ipairs(about.targets or {}) do
    for _, tag in ipairs(hazard.yields_to(target) or {}) do
      if not peril.contains(options, tag) then
        table.insert(options, tag)
      end
    end
  end
  return options
end

peril.question "with" {
  type = "list of text",
  prompt = function(about)
    for _, target in ipairs(about.targets or {}) do
      local ways = hazard.yields_to(target)
      if ways and #ways > 0 then
        return ("Say what it uses: %s gets past %s's Immunity"):format(peril.join(ways, "or"), target)
      end
    end
    return "Say what it uses, as tags"
  end,
  help = "Immunity and some SFX look for tags. The traits in a pool bring theirs; the table may allow any other.",
  who = "actor",
  optional = true,
  open = true,
  options = tag_options,
  check = function(tag)
    if tag:find "^%d+$" then
      return tag .. " is not a tag; give a word, such as water"
    end
  end,
  suggest = {},
}

peril.question "stunt" {
  type = "bool",
  prompt = "Pay for a stunt?",
  brief = "Pay for a stunt: another die, and it gets past a hazard's Immunity",
  help = "A stunt costs a plot point, adds a d8 and gets past a hazard's Immunity.",
  who = "actor",
  optional = true,
  check = function(stunt, side)
    local actor = side.actor
    -- A hindering distinction may yet earn the plot point, but a menu, which has offers, does not count on it.
    if stunt and not pool.has_stunt(actor) and (side.offers or #actor.distinctions == 0) then
      return points.lack(actor, "a stunt")
    end
  end,
  suggest = false,
}
