-- Bookkeeping for stress, trauma, complications and assets.

local harm = require "rules/harm"
local ladder = require "rules/ladder"
local ledger = require "rules/ledger"
local notation = require "rules/notation"
local sheet = require "rules/sheet"

local ANYONE = { id = "who", type = "entity", kinds = "combatant", fallen = true, gm = true, prompt = "Who?" }
local FIRST = { id = "what", optional = true, gm = true, suggest = false, prompt = "Which?" }
local MORE = { id = "more", rest = true, optional = true, gm = true, suggest = false, prompt = "And?" }

local function one_die(word)
  local dice, problem = notation.dice(word or "")
  if problem or dice and #dice ~= 1 then
    peril.refuse("%s", problem or word .. " is not one die")
  end
  return dice
end

-- The die may come before the name or, if `trailing`, after it. It returns both, where given.
local function die_and_name(trailing)
  local first, more = peril.ask "what", peril.ask "more"
  local die = one_die(first)
  if die or not more then
    return die, die and more or not die and first or nil
  end
  local start, last = (first .. " " .. more):match "^(.*) (%S+)$"
  die = trailing and one_die(last) or nil
  return die, die and start or first .. " " .. more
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

-- Stress, trauma, complications and assets are all named dice, and each sort has a command.
---@class heroic.Sort
---@field field string where a sheet keeps them
---@field noun string
---@field grow function adds a die to one, by the rules for how it grows
---@field tracked? boolean their names are the stress tracks
---@field help string
---@field example string

local function add(sort, who, die, name)
  if not die or not name and not sort.tracked then
    peril.refuse("give a die%s, as in: %s", sort.tracked and "" or " and a name", sort.example)
  elseif not sort.tracked then
    return sort.grow(who, name, die, false, peril.ask("with", { actor = who }))
  end
  local track = choose(name or harm.TRACKS[1], harm.TRACKS, who, sort.noun)
  if peril.is(who, "hazard") then
    peril.emit("stress", { target = who, dice = die, track = track, tags = {}, stunt = true })
  else
    sort.grow(who, track, die)
  end
end

-- A die, if one is given, must be the one that is there.
local function alter(sort, who, verb, die, name)
  local dice = who[sort.field]
  local names = sheet.names(dice)
  if verb ~= "clear" or name then
    names = { choose(name, verb == "clear" and sort.tracked and harm.TRACKS or names, who, sort.noun) }
  end
  for _, key in ipairs(names) do
    if die and die ~= dice[key] then
      peril.refuse("%s's %s is %s, not %s; %s needs no die", who, key, dice[key] or "clear", die, verb)
    elseif verb == "stepup" then
      sort.grow(who, key, ladder.bottom())
    elseif verb == "stepdown" then
      harm.step_back(who, sort.field, key)
    else
      harm.clear(who, sort.field, key)
    end
  end
end

---@param sort heroic.Sort
---@return peril.CommandSpec
local function command(sort)
  return {
    help = sort.help,
    example = sort.example,
    usage = ("%s add|remove|stepup|stepdown|clear WHO %s"):format(
      sort.example:match "%a+", sort.tracked and "[TRACK] [DIE]" or "[DIE] [NAME] [with=TAGS]"),
    questions = { ledger.VERB, ANYONE, FIRST, MORE },
    run = function()
      local verb, who = peril.ask "change", peril.ask "who"
      if not peril.has(who, sort.field) and not (verb == "add" and sort.field == "stress") then
        peril.refuse("%s is a hazard, and keeps no %s; pool changes its dice", who, sort.noun)
      elseif verb == "add" then
        return add(sort, who, die_and_name(true))
      end
      local was_out = who.status == "out"
      alter(sort, who, verb, die_and_name(sort.tracked))
      if was_out and verb ~= "stepup" then
        peril.tip("%s is still out until the next scene, unless you set their status to active.", who)
      end
    end,
  }
end

peril.command "stress" (command {
  field = "stress", noun = "stress", grow = harm.stress, tracked = true,
  help = "Changes stress, by the rules for how it grows. The track is physical unless you say.",
  example = "stress add nell mental 6",
})

peril.command "trauma" (command {
  field = "trauma", noun = "trauma", grow = harm.trauma, tracked = true,
  help = "Changes trauma.",
  example = "trauma add nell physical 6",
})

peril.command "comp" (command {
  field = "complications", noun = "complication", grow = harm.complication,
  help = "Changes a complication, by the rules for how it grows.",
  example = "comp add nell 8 on fire",
})

peril.command "asset" (command {
  field = "assets", noun = "asset", grow = harm.asset,
  help = "Changes an asset. Its tags count whenever it is in a pool.",
  example = "asset add nell 8 fire hose with=water",
})
