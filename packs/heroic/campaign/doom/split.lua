-- A doom die splits heroes from the others or pushes them together, which changes the affiliation that is suggested.

local points = require "rules/points"
local turn = require "rules/turn"

local function affiliation_for(count)
  local names = peril.rules.affiliations
  return names[math.min(count, #names)]
end

-- Whether an affiliation needs more company than so many heroes are.
local function needs_more(affiliation, count)
  for i, name in ipairs(peril.rules.affiliations) do
    if name == affiliation then
      return i > count
    end
  end
  return true
end

-- Some heroes become a group of their own. Any of the rest who were already apart stay so.
local function regroup(group, why)
  turn.require_playing()
  points.pay(peril.scene, why)
  peril.because(why)
  local others = peril.count "hero" - #group
  for _, hero in ipairs(peril.in_play "hero") do
    if peril.contains(group, hero) then
      hero.together = affiliation_for(#group)
    elseif needs_more(hero.together, others) then
      hero.together = affiliation_for(others)
    end
  end
end

local function heroes(prompt, suggest)
  return {
    id = "heroes", type = "list of entity", kinds = "hero", prompt = prompt, gm = true, rest = true, suggest = suggest,
  }
end

peril.command "doom split" {
  help = "Spends a doom die to split one hero, or several, from the others.",
  example = "doom split nell",
  questions = { heroes "Who is cut off?", "spend" },
  run = function()
    local group = peril.ask "heroes"
    if #group == 0 or #group == peril.count "hero" then
      peril.refuse "name the heroes who are cut off, and leave at least one to be cut off from"
    end
    regroup(group, "splitting the heroes")
  end,
}

peril.command "doom join" {
  help = "Spends a doom die to push heroes together.",
  example = "doom join nell gus",
  questions = {
    heroes("Who is pushed together?", function()
      return peril.in_play "hero"
    end),
    "spend",
  },
  run = function()
    local group = peril.ask "heroes"
    if #group < 2 then
      peril.refuse "name at least two heroes to push together"
    end
    regroup(group, "pushing heroes together")
  end,
}
