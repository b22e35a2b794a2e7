-- Choosing among the SFX and Limits that could be used at some moment. Traits offer themselves through an event,
-- the chooser gets one menu, and what they choose runs in an order that never depends on the sheet.

local mobs = require "rules/mobs"
local sheet = require "rules/sheet"

local offers = {}

---What a trait could do now.
---@class heroic.Offer
---@field text string what it does, for the menu
---@field run fun(choice: string?, forced: boolean?)
---@field cost? string as the menu shows it
---@field choices? string[] the ways to use it, the usual one first
---@field no_usual_choice? boolean a line must name one of them
---@field question? string the id of a question that chooses it on a command line
---@field order? integer lower runs first
---@field advice? string|boolean what a bot would do: a choice, or true for the first
---@field suggested? boolean it is used unless its owner declines
---@field automatic? boolean it is used without asking
---@field earns? boolean between rolls: it earns a plot point, and so the GM can force it
---@field reminder? boolean it is only words, and so never the reason for a prompt
---@field trait? peril.Trait who offers it, as filled in by sfx.offer

local function runs_before(a, b)
  if a.order ~= b.order then
    return a.order < b.order
  elseif a.trait.trait ~= b.trait.trait then
    return a.trait.trait < b.trait.trait
  end
  return a.trait.key < b.trait.key
end

---Returns a function that lists what is on offer at one moment, or nil if nothing is.
---@param event string an event with the fields actor, roll and offers
---@return fun(actor: peril.Entity, roll: heroic.Side?): heroic.Offer[]?
function offers.lister(event)
  local emit, unused = peril.hookable(event), nil
  return function(actor, roll)
    local list = unused or {}
    unused = nil
    emit(actor, roll, list)
    if list[1] then
      return offers.sort(list)
    end
    unused = list -- most lists stay empty, and so can be used again
  end
end

---Puts offers in the order in which they run.
---@param list heroic.Offer[]
---@return heroic.Offer[]
function offers.sort(list)
  table.sort(list, runs_before)
  return list
end

---How a command line names one way to use an offer.
---@param offer heroic.Offer
---@param choice? string|boolean
---@return string
function offers.word(offer, choice)
  return type(choice) == "string" and offer.trait.key .. ":" .. choice or offer.trait.key
end

---An offer's name, what it does and what it costs.
---@param offer heroic.Offer
---@return string
function offers.label(offer)
  local cost = offer.reminder and "for the table to judge" or offer.cost or "free"
  return ("%s: %s (%s)"):format(offer.trait.name, offer.text, cost)
end

---Each way to use each offer, as the options of a question.
---@param list heroic.Offer[]
---@return string[][]
function offers.options(list)
  local options = {}
  for _, offer in ipairs(list) do
    for _, choice in ipairs(offer.automatic and {} or offer.choices or { true }) do
      table.insert(options, { offers.word(offer, choice), offers.label(offer) })
    end
  end
  return options
end

---The prompt of a question that is picked from a menu, where it names each SFX.
---@param about { offers: heroic.Offer[] }
---@return string
function offers.prompt(about)
  local names = {}
  for _, offer in ipairs(about.offers) do
    if not offer.automatic and (not offer.choices or #offer.choices > 0) then
      table.insert(names, offer.trait.name)
    end
  end
  return "Use SFX: " .. peril.join(names, "or")
end

---The offer that a word such as "burst:double" names, and the choice.
---@param actor peril.Entity
---@param list heroic.Offer[]
---@param word string
---@return heroic.Offer? offer
---@return string? choice or, with no offer, what is wrong
function offers.find(actor, list, word)
  local name, typed = word:match "^([^:]+):(.+)$"
  local slot = sheet.find_slot(sheet.slots(actor), name or word)
  if not slot then
    return nil, ("%s has no SFX or Limit called %s"):format(actor, name or word)
  end
  for _, offer in ipairs(list) do
    local choices = offer.choices
    if offer.trait.key == slot.key and offer.trait.field == slot.field and (not choices or #choices > 0) then
      if not typed and offer.no_usual_choice then
        return nil, ("say how to use %s, as in %s"):format(slot.name, offers.word(offer, choices[1]))
      elseif not typed then
        return offer, choices and choices[1]
      elseif not choices then
        return nil, ("%s takes no choice; write just %s"):format(slot.name, slot.key)
      end
      local choice, problem = peril.match(typed, choices)
      return choice and offer, choice or ("for %s, %s"):format(slot.name, problem)
    end
  end
  return nil, ("%s cannot choose %s here: it does not fit this roll, or it applies without being named. It says: %s")
    :format(slot.owner, slot.name, slot.text)
end

---Declares the question that chooses among the offers of one moment.
---@param id string
---@param spec peril.QuestionSpec its prompt and help
function offers.question(id, spec)
  spec.type, spec.who, spec.open = "list of text", "actor", true
  function spec.options(about)
    return offers.options(about.offers)
  end
  function spec.check(word, about)
    local offer, problem = offers.find(about.actor, about.offers, word)
    return not offer and problem or nil
  end
  function spec.suggest(about)
    local words = {}
    for _, offer in ipairs(about.offers) do
      if offer.suggested then
        table.insert(words, offers.word(offer))
      end
    end
    return words
  end
  peril.question(id)(spec)
end

-- A standard trait has a question of its own, so that a line can say burst=double. Of two copies, it means the first.
local function ask_own_questions(about, list, chosen, addressed)
  local open, last = {}, nil
  for _, offer in ipairs(list) do
    local answer = offer.automatic
    if offer.question and offer.question ~= last then
      about.choices, last = offer.choices, offer.question
      answer = peril.ask(offer.question, about, addressed)
    end
    if answer and answer ~= "no" then
      chosen[offer] = answer ~= true and tostring(answer) or offer.choices and offer.choices[1] or true
    elseif not answer and (not offer.choices or #offer.choices > 0) then
      table.insert(open, offer)
    end
  end
  return open
end

local function choose_words(actor, list, words, chosen)
  for _, word in ipairs(words) do
    local offer, choice = offers.find(actor, list, word)
    if not offer then
      peril.refuse("%s", choice)
    elseif chosen[offer] then
      peril.refuse("%s is named twice; a roll takes an SFX once", offer.trait.name)
    end
    chosen[offer] = choice or true
  end
end

---Runs one offer, as its trait's doing.
---@param offer heroic.Offer
---@param choice? string
---@param forced? boolean
function offers.run(offer, choice, forced)
  local trait = offer.trait
  peril.tell("%s %s %s: %s", trait.owner, mobs.agree(trait.owner, "uses"), trait.name, offer.text)
  local own_text = not offer.reminder and trait.owner[trait.field][trait.key].text
  if own_text then -- the sheet's own words may ask more of the table than Peril enforces
    peril.tip("%s: %s", trait.name, own_text)
  end
  peril.act_as(trait, function()
    offer.run(choice, forced)
  end)
end

---Has someone choose among offers, and runs those chosen.
---@param question string declared with offers.question
---@param about table what the question is about; its actor chooses
---@param list heroic.Offer[]
---@param addressed? boolean only WHO.id= answers
---@param named? string[] the words of offers that are chosen already
function offers.choose(question, about, list, addressed, named)
  local chosen = {}
  about.offers = ask_own_questions(about, list, chosen, addressed)
  choose_words(about.actor, list, named or {}, chosen)
  if #about.offers > 0 then
    choose_words(about.actor, about.offers, peril.ask(question, about, addressed), chosen)
  end
  for _, offer in ipairs(list) do
    local choice = chosen[offer]
    if choice then
      offers.run(offer, choice ~= true and choice or nil)
    end
  end
end

return offers
