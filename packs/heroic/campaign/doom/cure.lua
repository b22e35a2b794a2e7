local harm = require "rules/harm"
local points = require "rules/points"
local turn = require "rules/turn"

peril.command "doom cure" {
  help = "Spends a doom die at least as large as a complication to remove it from a villain or a hazard.",
  example = "doom cure fire doused",
  questions = {
    {
      id = "whose",
      type = "entity",
      kinds = "combatant",
      prompt = "Whose complication?",
      gm = true,
      check = function(who)
        if peril.is(who, "hero") then
          return ("%s is a hero, and gets rid of a complication with recover"):format(who)
        end
        return not next(who.complications) and ("%s has no complication"):format(who) or nil
      end,
    },
    {
      id = "name",
      prompt = "Which?",
      gm = true,
      rest = true,
      options = function(about)
        local options = {}
        for name, die in pairs(about.whose.complications) do
          table.insert(options, { name, tostring(die) })
        end
        return options
      end,
    },
    "spend",
  },
  run = function()
    turn.require_playing()
    local who, name = peril.ask "whose", peril.ask "name"
    points.pay(who, "removing " .. name, who.complications[name])
    harm.clear(who, "complications", name)
  end,
}
