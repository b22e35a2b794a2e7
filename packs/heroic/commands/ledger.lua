-- The GM's ledger, spelt as in the Cortex chat bots. None of it takes a turn.

local harm = require "rules/harm"
local hazard = require "hazards:hazard"
local notation = require "rules/notation"
local points = require "rules/points"
local sheet = require "rules/sheet"

local D4 = peril.dice "d4"
local VERBS = { "add", "remove", "stepup", "stepdown", "clear" }

local VERB = { id = "change", prompt = "What change?", options = VERBS }
local DICE = { id = "dice", type = "dice", ladder = true, rest = true, prompt = "Which dice?" }
local ANYONE = { id = "who", type = "entity", kinds = { "hero", "villain", "hazard" }, fallen = true, prompt = "Who?" }
local WHAT = { id = "what", type = "list of text", rest = true, optional = true, suggest = {}, prompt = "Which?" }

local function takes_no(id, verb)
  if peril.given(id) then
    peril.refuse("%s takes no %s", verb, id)
  end
end

local function changed(dice, verb, title)
  if verb == "clear" then
    takes_no("dice", verb)
    return peril.dice()
  end
  local named = peril.ask "dice"
  if verb == "add" then
    return dice + named
  end
  local left = points.without(dice, named, title)
  for _, die in ipairs(verb == "remove" and {} or named:list()) do
    local stepped, over = die:step(verb == "stepup" and 1 or -1)
    if over ~= 0 or not stepped then
      peril.tell(stepped and "A d12 would go past d12, and stays" or "A d4 goes below d4, and is gone")
    end
    left = left + (stepped or "none")
  end
  return left
end

local function change_doom(verb)
  peril.scene.doom = changed(peril.scene.doom, verb, "the doom pool")
end

peril.command "doom" {
  help = "Changes the doom pool.",
  example = "doom add 6 2d8",
  usage = "doom add|remove|stepup|stepdown|clear [DICE…]",
  questions = { VERB, DICE },
  run = function()
    change_doom(peril.ask "change")
  end,
}

peril.command "pool" {
  help = "Changes the doom pool or a hazard's. A hazard that is left with no dice is defeated.",
  example = "pool add doom 6 2d8",
  usage = "pool add|remove|stepup|stepdown|clear doom|HAZARD [DICE…]",
  questions = {
    VERB,
    {
      id = "which",
      prompt = "Which pool?",
      options = function()
        local names = { "doom" }
        for _, h in ipairs(peril.in_play "hazard") do
          table.insert(names, h.name)
        end
        return names
      end,
    },
    DICE,
  },
  run = function()
    local verb, name = peril.ask "change", peril.ask "which"
    if name == "doom" then
      return change_doom(verb)
    end
    local target = peril.find(name)
    hazard.set_pool(target, changed(target.pool, verb, name .. "'s pool"))
  end,
}

peril.command "pp" {
  help = "Gives or takes plot points.",
  example = "pp add ember 2",
  usage = "pp add|remove|clear HERO [COUNT]",
  questions = {
    VERB,
    { id = "who", type = "entity", kinds = "hero", fallen = true, prompt = "Whose?" },
    { id = "count", type = "int", min = 0, optional = true, suggest = 1, prompt = "How many?" },
  },
  run = function()
    local verb, hero, count = peril.ask "change", peril.ask "who", peril.ask "count"
    if verb == "clear" then
      takes_no("count", verb)
      hero.pp = 0
    elseif verb == "add" or verb == "stepup" then
      hero.pp = hero.pp + count
    elseif count > hero.pp then
      peril.refuse("%s has %d PP, so cannot lose %d", hero, hero.pp, count)
    else
      hero.pp = hero.pp - count
    end
  end,
}

-- The die may come before the name or, if `trailing`, after it. It returns both, where given.
local function die_and_name(trailing)
  local words, die = peril.ask "what", nil
  for _, flag in ipairs { "stunt", "counter", "review" } do
    if peril.given(flag) then
      peril.refuse("%s has a meaning of its own on a line; put the whole name in quotes", flag)
    end
  end
  for _, i in ipairs(#words > 0 and { 1, trailing and #words or nil } or {}) do
    local dice, problem = notation.dice(words[i])
    if problem or dice and #dice ~= 1 then
      peril.refuse(problem or words[i] .. " is not one die")
    elseif dice then
      die = dice
      table.remove(words, i)
      break
    end
  end
  return die, #words > 0 and table.concat(words, " ") or nil
end

local function choose(typed, names, who, noun)
  if #names == 0 then
    peril.refuse("%s has no %s", who, noun)
  elseif not typed and #names > 1 then
    peril.refuse("say which %s: %s", noun, peril.join(names, "or"))
  end
  local name, problem = peril.match(typed or names[1], names)
  return name or peril.refuse("%s's %s: %s", who, noun, problem)
end

-- Stress, trauma, complications and assets are all named dice, each sort with a page of the ledger.
---@class heroic.Page
---@field field string where a sheet keeps them
---@field noun string
---@field grow function adds a die to one, by the rules for how it grows
---@field tracked? boolean their names are the stress tracks
---@field help string
---@field example string

local function add(page, who, die, name)
  if not die or not name and not page.tracked then
    peril.refuse("give a die%s, as in: %s", page.tracked and "" or " and a name", page.example)
  elseif not page.tracked then
    return page.grow(who, name, die, false, peril.ask("with", { actor = who }))
  end
  local track = choose(name or harm.TRACKS[1], harm.TRACKS, who, page.noun)
  if who.kind == "hazard" then
    peril.emit("stress", { target = who, dice = die, track = track, tags = {}, stunt = true })
  else
    page.grow(who, track, die)
  end
end

-- A die, if one is given, must be the one that is there.
local function alter(page, who, verb, die, name)
  local dice = who[page.field]
  local names = sheet.names(dice)
  if verb ~= "clear" or name then
    names = { choose(name, verb == "clear" and page.tracked and harm.TRACKS or names, who, page.noun) }
  end
  for _, key in ipairs(names) do
    if die and die ~= dice[key] then
      peril.refuse("%s's %s is %s, not %s; %s needs no die", who, key, dice[key] or "clear", die, verb)
    elseif verb == "stepup" then
      page.grow(who, key, D4)
    elseif verb == "stepdown" then
      harm.step_back(who, page.field, key)
    else
      dice[key] = nil
    end
  end
end

---@param page heroic.Page
---@return peril.CommandSpec
local function ledger(page)
  return {
    help = page.help,
    example = page.example,
    usage = ("%s add|remove|stepup|stepdown|clear WHO %s"):format(
      page.example:match "%a+", page.tracked and "[TRACK] [DIE]" or "[DIE] [NAME] [with=TAGS]"),
    questions = { VERB, ANYONE, WHAT },
    run = function()
      local verb, who = peril.ask "change", peril.ask "who"
      if not peril.has(who, page.field) and not (verb == "add" and page.field == "stress") then
        peril.refuse("%s is a hazard, and keeps no %s; pool changes its dice", who, page.noun)
      elseif verb == "add" then
        return add(page, who, die_and_name(true))
      end
      local was_out = who.status == "out"
      alter(page, who, verb, die_and_name(page.tracked))
      if was_out and verb ~= "stepup" then
        peril.tip("%s is still out until the next scene, unless you set their status to active.", who)
      end
    end,
  }
end

peril.command "stress" (ledger {
  field = "stress", noun = "stress", grow = harm.stress, tracked = true,
  help = "Changes stress, by the rules for how it grows. The track is physical unless you say.",
  example = "stress add ember mental 6",
})

peril.command "trauma" (ledger {
  field = "trauma", noun = "trauma", grow = harm.trauma, tracked = true,
  help = "Changes trauma.",
  example = "trauma stepdown ember physical",
})

peril.command "comp" (ledger {
  field = "complications", noun = "complication", grow = harm.complication,
  help = "Changes a complication, by the rules for how it grows.",
  example = "comp add ember 8 on fire",
})

peril.command "asset" (ledger {
  field = "assets", noun = "asset", grow = harm.asset,
  help = "Changes an asset. Its tags count whenever it is in a pool.",
  example = "asset add ember 8 fire hose with=water",
})
