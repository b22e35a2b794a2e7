local points = require "rules/points"
local turn = require "rules/turn"

peril.command "doom distinction" {
  help = "Spends a doom die of d8 or more on a scene distinction, which anyone may use in place of their own.",
  example = "doom distinction Thick Smoke",
  questions = { { id = "name", prompt = "What is the distinction?", gm = true, rest = true }, "spend" },
  run = function()
    turn.require_playing()
    points.pay(peril.scene, "a scene distinction", peril.rules.scene_distinction_die)
    local name = peril.ask "name"
    if peril.contains(peril.scene.distinctions, name) then
      peril.refuse("the scene already has the distinction %s", name)
    end
    table.insert(peril.scene.distinctions, name)
  end,
}
