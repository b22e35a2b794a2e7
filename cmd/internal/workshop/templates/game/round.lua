-- Rounds, and how a scene begins and ends.

local rules = require "rules"

local function burn_a_torch()
  peril.scene.torches = math.max(0, peril.scene.torches - 1)
end

-- It has no `player`, so only the GM may give it.
peril.command "next" {
  help = "Ends the round, and a torch burns out.",
  example = "next",
  run = function()
    rules.require_playing()
    local waiting = rules.waiting()
    if #waiting > 0 then
      peril.confirm(("End the round without %s?"):format(peril.join(waiting, "and")))
    end
    peril.emit("round_end", { round = peril.scene.round }, burn_a_torch)
    if not peril.settle() then
      peril.next_round()
    end
  end,
}

peril.rule "rounds" {
  on = {
    scene_start = function()
      peril.scene.torches = peril.rules.starting_torches
      for _, hero in ipairs(peril.all "hero") do
        hero.harm, hero.status = 0, "active"
      end
    end,
    round_start = function()
      for _, hero in ipairs(peril.all "hero") do
        hero.acted = false
      end
    end,
  },
  default = {
    -- A scene that needs a party, such as a try-out, gets these.
    muster = function()
      peril.add "ash"
      peril.add "briar"
    end,
    judge = function(_, e)
      if peril.count "target" == 0 and peril.count("target", true) > 0 then
        e.outcome, e.reason = "won", "The way is clear."
      elseif peril.count "hero" == 0 and peril.count("hero", true) > 0 then
        e.outcome, e.reason = "lost", "Every hero is out."
      elseif peril.scene.torches == 0 then
        e.outcome, e.reason = "lost", "The last torch goes out."
      end
    end,
  },
}
