-- Playing a one-off trait: whether it can be used, and what happens when it is.

local offers = require "rules/offers"
local read = require "one-offs/read"
local sfx = require "sfx"
local sheet = require "rules/sheet"

local play = {}

local function choice_question(prompt, help)
  return {
    prompt = prompt,
    help = help,
    who = "actor",
    options = function(about)
      return about.texts
    end,
    suggest = function(about)
      return about.texts[1]
    end,
  }
end

peril.question "pay" (choice_question("Which cost?", "Any word of a cost will do."))
peril.question "get" (choice_question("Which gain?", "Any word of a gain will do."))

peril.question "cue" {
  type = "bool",
  prompt = function(about)
    return ("%s: %s"):format(about.trait.name, about.text)
  end,
  help = "A question for the table. If the answer is no, nothing happens.",
  gm = true,
  suggest = function(about)
    return not about.trait.forced
  end,
}

-- `set` can change a sheet under a trait, which is then reported where it would have been used.
local function part(self, name)
  local items, problem = read.part(self, name)
  return items or peril.refuse("%s", problem)
end

local function possible(use, item)
  local steps = {}
  for _, step in ipairs(item.steps) do
    if not step.block.can or step.block.can(use, unpack(step.values)) then
      table.insert(steps, step)
    end
  end
  return steps
end

local function all_possible(use, items)
  for _, item in ipairs(items) do
    if #possible(use, item) == 0 then
      return false
    end
  end
  return true
end

local function any_step(items, property)
  for _, item in ipairs(items) do
    for _, step in ipairs(item.steps) do
      if step.block[property] then
        return step
      end
    end
  end
end

-- A phrase with a choice is asked about even if one way is left, so that a line may always answer it.
local function carry_out(use, items, question)
  for _, item in ipairs(items) do
    local steps, texts = possible(use, item), {}
    for i, step in ipairs(steps) do
      texts[i] = step.text
    end
    local chosen = #item.steps > 1 and #steps > 0 and peril.ask(question, { actor = use.owner, texts = texts })
    for _, step in ipairs(steps) do
      if not chosen or step.text == chosen then
        step.block.run(use, unpack(step.values))
      end
    end
  end
end

local function table_agrees(self, conditions)
  for _, item in ipairs(conditions) do
    local step = item.steps[1]
    if step.block.asks and not peril.ask("cue", { trait = self, text = step.values[1] }) then
      return false
    end
  end
  return true
end

local function traumas(roll)
  local all = {}
  for i, who in ipairs(roll.reacting and { roll.actor } or roll.targets) do
    all[i] = peril.is(who, "character") and peril.join { who.trauma.physical or "", who.trauma.mental or "",
      who.trauma.emotional or "" } or ""
  end
  return table.concat(all, ";")
end

local function schedule_after(use, items)
  local before = traumas(use.roll)
  sfx.after(use.trait, use.roll, function(won)
    local holds = { always = true, ["on failure"] = not won, ["on trauma"] = traumas(use.roll) ~= before }
    use.stage = "after"
    for _, item in ipairs(items) do
      carry_out(use, { holds[item.outcome] and item or nil }, "pay")
    end
  end)
end

-- A bot uses what is cheap and needs no judgement from the table.
local function is_worthwhile(use, conditions, costs)
  for _, item in ipairs(costs) do
    if possible(use, item)[1].block.harsh then
      return false
    end
  end
  return not any_step(conditions, "asks")
end

local function restriction(use, conditions)
  local items = {}
  for _, item in ipairs(part(use.trait, "restrict")) do
    if not any_step({ item }, "disables") and all_possible(use, { item }) then
      table.insert(items, item)
    end
  end
  return #items > 0 and {
    automatic = true,
    text = peril.join(use.trait.restrict, "and"),
    order = sfx.LAST + 1,
    run = function()
      carry_out(use, table_agrees(use.trait, conditions) and items or {}, "get")
    end,
  } or nil
end

---What a one-off trait offers at a moment that fits its `when`, or nil if it cannot be used.
---@param use heroic.Use
---@return heroic.Offer?
function play.offer(use)
  local self = use.trait
  local conditions = part(self, "if")
  if not all_possible(use, conditions) then
    return nil
  elseif #self.restrict > 0 then
    return restriction(use, conditions)
  end
  local costs, gains = part(self, "cost"), part(self, "gain")
  if not (all_possible(use, costs) and all_possible(use, gains)) then
    return nil
  end
  local worthwhile = is_worthwhile(use, conditions, costs)
  local cue = any_step(conditions, "asks")
  return {
    text = (#gains > 0 and peril.join(self.gain, "and") or read.costs(self)) .. (cue and ". " .. cue.values[1] or ""),
    cost = #gains > 0 and read.costs(self) or nil,
    order = any_step(gains, "adds") and sfx.ADDS or sfx.CHANGES,
    automatic = self.forced,
    earns = any_step(gains, "earns") ~= nil,
    suggested = worthwhile and (use.stage == "suffer" or #costs == 0 and use.stage ~= "pool" and use.stage ~= "rolled"),
    advice = worthwhile and use.stage ~= "any" and use.stage ~= "turn"
      and (use.stage ~= "rolled" or sfx.rolled_badly(use.roll)),
    run = function(_, forced)
      use.forced = forced
      -- Another SFX in the same roll may have taken what would have paid for this one.
      if not table_agrees(self, conditions) or not all_possible(use, costs) then
        return peril.tell "Nothing happens"
      end
      carry_out(use, costs, "pay")
      carry_out(use, gains, "get")
      if #self.after > 0 then
        schedule_after(use, part(self, "after"))
      end
    end,
  }
end

---Whether a one-off trait's `restrict` disables an SFX now.
---@param use heroic.Use
---@param other peril.Trait
---@return boolean
function play.disables(use, other)
  for _, item in ipairs(part(use.trait, "restrict")) do
    local step = any_step({ item }, "disables")
    local named = step and step.values[1]
    if named and (named.name == other.name or named.sort == "set" and other.field == "sfx"
      and peril.same(named.name, peril.copy(use.owner.sfx[other.key]).set or "")) then
      return all_possible(use, part(use.trait, "if"))
    end
  end
  return false
end

---Has an owner choose among all their one-off traits for a moment that has no menu of its own. Every copy hears
---the event, so the first acts for them all.
---@param self peril.Trait
---@param question string
---@param use_of fun(slot: peril.Trait): heroic.Use? its use, if this is its moment
function play.choose_among(self, question, use_of)
  local slots, e, last = sheet.slots(self.owner, "one-off"), { offers = {} }, nil
  for _, slot in ipairs(slots[1].key == self.key and slots[1].field == self.field and slots or {}) do
    local use = use_of(slot)
    local offer = use and play.offer(use)
    if offer then
      sfx.offer(slot, e, offer)
      last = use
    end
  end
  if last then
    offers.choose(question, { actor = self.owner, use = last }, offers.sort(e.offers))
  end
end

return play
