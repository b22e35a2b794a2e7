-- The round, the outcome, and the rest between scenes.

local harm = require "harm"
local hazard_turn = require "hazard-turn"
local points = require "points"
local turn = require "turn"

peril.command "pass" {
  help = "Gives up someone's turn this round.",
  example = "pass nell",
  questions = { "who" },
  run = function()
    turn.require_playing()
    local actor = peril.ask "who"
    turn.take(actor, function()
      peril.tell("%s passes", actor)
    end)
  end,
}

peril.command "interrupt" {
  help = "Spends the smallest doom die to have a villain or hazard go next, whoever was named.",
  example = "interrupt baron",
  questions = { "who" },
  run = function()
    turn.require_playing()
    local actor = peril.ask "who"
    if actor.kind == "hero" then
      peril.refuse("only the GM's side can act out of order, and %s is a hero", actor)
    end
    points.pay(actor, "acting out of order")
    peril.tell("%s goes next", actor)
  end,
}

local function take_turns(waiting, take)
  for _, actor in ipairs(waiting) do
    if not peril.settle() and actor.status == "active" and not actor.acted then
      take(actor)
    end
  end
end

peril.command "next" {
  help = "Ends the round. Hazards that have not acted take their turns, and anyone else who has not acted passes.",
  example = "next",
  questions = { "targets", "effect", "complication", "react", "borrow-stress", "borrow-complication", "opportunity" },
  run = function()
    turn.begin()
    peril.emit("round_end", { round = peril.scene.round }, function()
      take_turns(turn.waiting "hazard", hazard_turn)
      take_turns(turn.waiting("hero", "villain"), turn.take)
    end)
    if not peril.settle() then
      peril.next_round()
    end
  end,
}

local function judge(_, e)
  if #peril.in_play("villain", "hazard") == 0 and #peril.all("villain", "hazard") > 0 then
    e.outcome, e.reason = "won", "No hazard or villain is left."
  elseif peril.count "hero" == 0 and peril.count("hero", true) > 0 then
    e.outcome, e.reason = "lost", "Every hero is out."
  end
end

local function rest(hero)
  if hero.stressed_out and hero.status == "out" then
    hero.stress[hero.stressed_out] = nil
  end
  for track in pairs(peril.copy(hero.stress)) do
    harm.step_back(hero, "stress", track, peril.rules.rest_steps)
  end
  for _, field in ipairs { "complications", "assets", "resources" } do
    for name in pairs(peril.copy(hero[field])) do
      hero[field][name], hero.tags[name] = nil, nil
    end
  end
  hero.status, hero.stressed_out, hero.shut_down, hero.seized = "active", nil, {}, nil
end

peril.rule "rounds" {
  default = {
    judge = judge,
    round_start = function()
      for _, who in ipairs(peril.all("hero", "villain", "hazard")) do
        who.acted = false
      end
    end,
    scene_start = function()
      peril.because "a new scene"
      peril.scene.doom = peril.rules.starting_doom
      for _, hero in ipairs(peril.all "hero") do
        rest(hero)
      end
    end,
  },
}
