-- Making heroes: by questions, on one line, at random or ready-made.

local heroes = {}

local CARDS = { { "Style", "style_abilities" }, { "Role", "role_abilities" } }

local function from_table(name)
  return function()
    return peril.table(name):pick()
  end
end

local function from_setting(name)
  return function()
    return peril.pick(peril.rules[name])
  end
end

local function two_colours()
  local colours = peril.table "colours"
  local first, second = colours:pick(), colours:pick()
  for _ = 1, 10 do
    second = second == first and colours:pick() or second
  end
  return { first, second }
end

local AT_RANDOM = {
  name = from_table "hero-names",
  style = from_setting "styles",
  role = from_setting "roles",
  gift = from_table "gifts",
  gadget = from_table "gadgets",
  uniform = two_colours,
}

-- While a card is filled in, `left` levels remain to share among this ability and the `after` abilities that follow it.
local function least(card)
  return math.max(0, card.left - card.after * peril.rules.ability_max)
end

local function most(card)
  return math.min(card.left, peril.rules.ability_max)
end

-- Each remaining level is as likely to go to this ability as to any that follows.
local function random_level(card)
  local level = 0
  for _ = 1, card.left do
    level = level + (math.random(card.after + 1) == 1 and 1 or 0)
  end
  return math.max(least(card), math.min(level, most(card)))
end

local questions = {
  { id = "name", prompt = "What is the hero called?", suggest = AT_RANDOM.name },
  { id = "style", prompt = "What is the hero? Pick a Style.", options = "rules.styles", suggest = AT_RANDOM.style },
  { id = "role", prompt = "What do they do? Pick a Role.", options = "rules.roles", suggest = AT_RANDOM.role },
}

for _, card in ipairs(CARDS) do
  for _, ability in ipairs(peril.rules[card[2]]) do
    table.insert(questions, {
      id = ability:lower(),
      type = "int",
      prompt = function(about)
        return ("%s? (%d left on the %s card)"):format(peril.title(ability), about.left, card[1])
      end,
      help = "Each level is a die in the moves that use it. Once the line gives one ability, the others are 0.",
      min = least,
      max = most,
      suggest = random_level,
    })
  end
end

for _, question in ipairs {
  { id = "gift", prompt = "What strange gift do the Style's bonus dice stand for?", suggest = AT_RANDOM.gift },
  { id = "gadget", prompt = "What gadget do the Role's bonus dice stand for?", suggest = AT_RANDOM.gadget },
  { id = "uniform", type = "list of text", prompt = "Which two colours is the uniform?", suggest = AT_RANDOM.uniform },
  { id = "random", type = "bool", help = "Leaves all the rest to chance.", optional = true, suggest = false },
} do
  table.insert(questions, question)
end

local function any_ability_given()
  for _, card in ipairs(CARDS) do
    for _, ability in ipairs(peril.rules[card[2]]) do
      if peril.given(ability:lower()) then
        return true
      end
    end
  end
  return false
end

---@param level fun(id: string, card: table): integer
local function share_out(level)
  local abilities = {}
  for _, card in ipairs(CARDS) do
    local names = peril.rules[card[2]]
    local left = peril.rules.card_levels
    for i, ability in ipairs(names) do
      abilities[ability] = level(ability:lower(), { left = left, after = #names - i })
      left = left - abilities[ability]
    end
  end
  return abilities
end

peril.maker "hero" {
  help = "Makes a hero, one choice at a time or at random.",
  usage = "add hero [NAME] [STYLE] [ROLE] [ABILITY=LEVEL…] [random]",
  example = "add hero Rex atomic pilot daring=2 power=2 heart=1 action=2 battle=2 science=1",
  player = true,
  questions = questions,
  run = function()
    local random, on_one_line = peril.ask "random", any_ability_given()
    local function answer(id, unasked)
      return unasked and not peril.given(id) and AT_RANDOM[id]() or peril.ask(id)
    end
    local hero = { name = answer("name", random), style = answer("style", random), role = answer("role", random) }
    hero.abilities = share_out(function(id, card)
      if on_one_line then -- the card as a whole is checked when the hero is added
        return peril.given(id) and peril.ask(id, { left = peril.rules.ability_max, after = 1 }) or 0
      end
      return random and random_level(card) or peril.ask(id, card)
    end)
    for _, id in ipairs { "gift", "gadget", "uniform" } do
      hero[id] = answer(id, random or on_one_line)
    end
    if #hero.uniform ~= 2 then
      peril.refuse("a uniform has two colours, as in uniform=red,silver")
    end
    return hero
  end,
}

peril.question "heroes" {
  prompt = "The scene needs heroes. Where do they come from?",
  options = { { "ready", "ready-made" }, { "random", "rolled up" }, { "guided", "made one choice at a time" } },
  suggest = "ready",
}

peril.question "players" { type = "int", prompt = "How many heroes?", min = 1, max = 8, suggest = 3 }

local function next_ready_hero()
  local here = {}
  for _, group in ipairs { peril.all "hero", peril.away() } do
    for _, hero in ipairs(group) do
      table.insert(here, hero.from and hero.from:match "[^:]*$")
    end
  end
  for _, id in ipairs(peril.rules.ready_heroes) do
    if not peril.contains(here, id) then
      return id
    end
  end
end

---How a new hero is announced.
---@param hero peril.Entity
---@return string
function heroes.introduce(hero)
  local levels = {}
  for _, card in ipairs(CARDS) do
    for _, ability in ipairs(peril.rules[card[2]]) do
      levels[#levels + 1] = hero.abilities[ability] > 0 and ability .. " " .. hero.abilities[ability] or nil
    end
  end
  local text = ("New hero: %s, the %s %s"):format(hero, hero.style, hero.role)
  if hero.from then
    return text
  end
  local uniform = #hero.uniform > 0 and " in " .. peril.join(hero.uniform, "and") or ""
  return ("%s%s — %s (%s, %s)"):format(text, uniform, peril.join(levels), hero.gift, hero.gadget)
end

---Refuses a hero whose cards break the rules, and fills in the abilities that are left out.
---@param hero peril.Entity
function heroes.admit(hero)
  for _, card in ipairs(CARDS) do
    local names, levels = peril.rules[card[2]], 0
    for _, ability in ipairs(names) do
      hero.abilities[ability] = hero.abilities[ability] or 0
      levels = levels + hero.abilities[ability]
    end
    if levels ~= peril.rules.card_levels then
      peril.refuse("%s has %d levels on the %s card; share exactly %d among %s",
        hero, levels, card[1], peril.rules.card_levels, peril.join(names, "and"))
    end
  end
end

peril.rule "heroes" {
  default = {
    muster = function(_, e)
      local how = peril.ask "heroes"
      for _ = 1, e.count or peril.ask "players" do
        local ready = how == "ready" and next_ready_hero()
        if ready then
          peril.run("add " .. ready)
        else
          peril.run("add hero", how == "guided")
        end
      end
    end,
  },
}

return heroes
