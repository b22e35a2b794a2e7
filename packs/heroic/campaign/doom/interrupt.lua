local points = require "rules/points"
local turn = require "rules/turn"

peril.command "interrupt" {
  help = "Spends the smallest doom die to have a villain or hazard go next, whoever was named.",
  example = "interrupt fire",
  questions = { "who" },
  run = function()
    turn.require_playing()
    local actor = peril.ask "who"
    if peril.is(actor, "hero") then
      peril.refuse("only the GM's side can act out of order, and %s is a hero", actor)
    end
    points.pay(actor, "acting out of order")
    peril.tell("%s goes next", actor)
  end,
}
