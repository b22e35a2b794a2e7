-- SFX and Limits that are used between rolls: use, limit, force and exhaust.

local offers = require "rules/offers"
local points = require "rules/points"
local sheet = require "rules/sheet"
local turn = require "rules/turn"

local invocable = offers.lister "invoke"

local TRAIT = {
  id = "trait",
  prompt = "Which?",
  who = "actor",
  open = true,
  options = function(about)
    local options = {}
    for i, offer in ipairs(about.offers) do
      options[i] = { offer.trait.key, offers.label(offer) }
    end
    return options
  end,
  check = function(word, about)
    local offer, problem = offers.find(about.actor, about.offers, word)
    return not offer and problem or nil
  end,
  suggest = function(about)
    return #about.offers == 1 and about.offers[1].trait.key or nil
  end,
}

local function choice_question(id)
  return {
    id = id,
    prompt = function(about)
      return offers.label(about.offer) .. ". Which?"
    end,
    who = "actor",
    rest = true,
    options = function(about)
      return about.offer.choices
    end,
  }
end

local function on_offer(actor, wanted)
  turn.require_playing()
  local list = {}
  for _, offer in ipairs(invocable(actor) or {}) do
    if wanted(offer) then
      table.insert(list, offer)
    end
  end
  return list
end

-- It returns the offer that is chosen, and the way to use it.
local function choose(actor, noun, wanted)
  local about = { actor = actor, offers = on_offer(actor, wanted) }
  if #about.offers == 0 then
    peril.refuse("%s has no %s that can be used now; show gives each one's text", actor, noun)
  end
  about.offer = offers.find(actor, about.offers, peril.ask("trait", about))
  return about.offer, about.offer.choices and peril.ask("choice", about)
end

peril.command "use" {
  help = "Uses an SFX that needs no roll, such as Healing. For one that is only words, it reads them out.",
  usage = "use WHO SFX [CHOICE]",
  player = "character",
  questions = { "character", TRAIT, choice_question "choice" },
  run = function()
    offers.run(choose(peril.ask "character", "SFX", function(offer)
      return offer.trait.field ~= "limits"
    end))
  end,
}

peril.command "limit" {
  help = "Invokes one of someone's Limits between rolls, which earns a plot point.",
  example = "limit nell exhausted mist",
  usage = "limit WHO LIMIT [CHOICE]",
  player = "character",
  questions = { "character", TRAIT, choice_question "choice" },
  run = function()
    offers.run(choose(peril.ask "character", "Limit", function(offer)
      return offer.earns or offer.trait.field == "limits"
    end))
  end,
}

peril.command "force" {
  help = "Offers a hero a plot point to invoke a Limit. If they refuse, a doom die forces it, and they gain nothing.",
  example = "force nell exhausted mist accept=no",
  usage = "force HERO LIMIT [CHOICE] [accept=no]",
  questions = {
    { id = "hero", type = "entity", kinds = "hero", prompt = "Whose Limit?", gm = true },
    { id = "trait", prompt = TRAIT.prompt, gm = true, open = true, options = TRAIT.options, check = TRAIT.check },
    { id = "choice", prompt = "Which?", gm = true, rest = true, options = choice_question().options },
    {
      id = "accept",
      type = "bool",
      prompt = function(about)
        return ("%s. Take a plot point for it? If not, the GM pays to force it."):format(offers.label(about.offer))
      end,
      who = "actor",
      suggest = true,
    },
  },
  run = function()
    local hero = peril.ask "hero"
    local offer, choice = choose(hero, "Limit", function(offer)
      return offer.earns
    end)
    if peril.ask("accept", { actor = hero, offer = offer }) then
      offers.run(offer, choice)
    elseif points.doom_die() then
      points.spend_doom(peril.ask("spend", { actor = hero }), "forcing " .. offer.trait.name)
      offers.run(offer, choice, true)
    else
      peril.tell("%s refuses, and the doom pool has no die to force it with", hero)
    end
  end,
}

peril.command "exhaust" {
  help = "Shuts a power down to gain a plot point, for someone with the Limit exhausted. It takes no turn.",
  example = "exhaust nell mist",
  player = "character",
  questions = { "character", choice_question "power" },
  run = function()
    local actor = peril.ask "character"
    if #sheet.slots(actor, "exhausted") == 0 then
      peril.refuse("%s does not have the Limit exhausted; for a sheet on paper, use pp add", actor)
    end
    local list = on_offer(actor, function(offer)
      return offer.trait.trait == "exhausted"
    end)
    if #list == 0 then
      peril.refuse("%s has no power left to shut down", actor)
    end
    -- Each power set may have the Limit, and the power says which is meant.
    local powers, offer_of = {}, {}
    for _, offer in ipairs(list) do
      for _, power in ipairs(offer.choices) do
        table.insert(powers, power)
        offer_of[power] = offer
      end
    end
    local all = { trait = list[1].trait, text = list[1].text, cost = list[1].cost, choices = powers }
    local power = peril.ask("power", { actor = actor, offer = all })
    offers.run(offer_of[power], power)
  end,
}
