-- The GM's ledger, spelt as in the Cortex chat bots. None of it takes a turn.

local harm = require "harm"
local hazard = require "hazards:hazard"
local notation = require "notation"
local points = require "points"
local turn = require "turn"

local D4 = peril.dice "d4"
local VERBS = { "add", "remove", "stepup", "stepdown", "clear" }

local VERB = { id = "change", prompt = "What change?", options = VERBS }
local DICE = { id = "dice", type = "dice", ladder = true, rest = true, prompt = "Which dice?" }
local ANYONE = { id = "who", type = "entity", kinds = { "hero", "villain", "hazard" }, fallen = true, prompt = "Who?" }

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
  help = "Changes the doom pool. With end, it spends 2d12 to end the scene, which the heroes lose.",
  example = "doom add 6 2d8",
  usage = "doom add|remove|stepup|stepdown|clear|end [DICE…]",
  questions = { { id = "change", prompt = VERB.prompt, options = { "end", unpack(VERBS) } }, DICE },
  run = function()
    local verb = peril.ask "change"
    if verb ~= "end" then
      return change_doom(verb)
    end
    turn.require_playing()
    takes_no("dice", verb)
    peril.scene.doom = points.without(peril.scene.doom, peril.rules.doom_to_end, "the doom pool")
    peril.finish("lost", "The GM has spent doom to end it.")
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

-- The die may come before the name or after it. It returns both, where given.
local function die_and_name(verb)
  local words = peril.ask "what"
  for _, flag in ipairs { "stunt", "counter", "review" } do
    if peril.given(flag) then
      peril.refuse("%s has a meaning of its own on a line; put the whole name in quotes", flag)
    end
  end
  for _, i in ipairs(verb == "add" and #words > 0 and { 1, #words } or {}) do
    local dice, problem = notation.dice(words[i])
    if problem or dice and #dice ~= 1 then
      peril.refuse(problem or words[i] .. " is not one die")
    elseif dice then
      table.remove(words, i)
      return dice, #words > 0 and table.concat(words, " ") or nil
    end
  end
  return nil, #words > 0 and table.concat(words, " ") or nil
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

-- Stress, trauma, complications and assets are all named dice, which `grow` adds to.
local function ledger(spec, field, noun, grow)
  local tracked = field == "stress" or field == "trauma"
  local what = { id = "what", type = "list of text", rest = true, optional = true, suggest = {}, prompt = "Which?" }
  spec.usage = ("%s add|remove|stepup|stepdown|clear WHO %s"):format(
    spec.example:match "%a+", tracked and "[TRACK] [DIE]" or "[DIE] [NAME] [with=TAGS]")
  spec.questions = { VERB, ANYONE, what }
  function spec.run()
    local verb, who = peril.ask "change", peril.ask "who"
    local die, name = die_and_name(verb)
    if verb == "add" then
      if not die or not name and not tracked then
        peril.refuse("give a die%s, as in: %s", tracked and "" or " and a name", spec.example)
      end
      name = tracked and choose(name or harm.TRACKS[1], harm.TRACKS, who, noun) or name
      if who.kind == "hazard" and field == "stress" then
        return peril.emit("stress", { target = who, dice = die, track = name, tags = {}, stunt = true })
      end
    end
    if not peril.has(who, field) then
      peril.refuse("%s is a hazard, and keeps no %s; pool changes its dice", who, noun)
    elseif verb == "add" then
      return grow(who, name, die, false, not tracked and peril.ask("with", { actor = who }) or nil)
    end
    local names = {}
    for key in pairs(who[field]) do
      table.insert(names, key)
    end
    for _, key in ipairs(verb == "clear" and not name and names or { choose(name, names, who, noun) }) do
      if verb == "stepup" then
        grow(who, key, D4)
      elseif verb == "stepdown" then
        harm.step_back(who, field, key)
      else
        who[field][key] = nil
      end
    end
  end
  return spec
end

peril.command "stress" (ledger({
  help = "Changes stress, by the rules for how it grows. The track is physical unless you say.",
  example = "stress add ember mental 6",
}, "stress", "stress", harm.stress))

peril.command "trauma" (ledger({
  help = "Changes trauma.",
  example = "trauma stepdown ember physical",
}, "trauma", "trauma", harm.trauma))

peril.command "comp" (ledger({
  help = "Changes a complication, by the rules for how it grows.",
  example = "comp add ember 8 on fire",
}, "complications", "complication", harm.complication))

peril.command "asset" (ledger({
  help = "Changes an asset. Its tags count whenever it is in a pool.",
  example = "asset add ember 8 fire hose with=water",
}, "assets", "asset", harm.asset))
