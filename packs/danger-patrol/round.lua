-- The end of a round, the outcome, and the rest between scenes.

local hazards = require "hazards"
local patrol = require "patrol"

local function threats_roll(threats)
  local rules, hand = peril.rules, peril.hand()
  local sides = rules.meter_die.sides
  for _, threat in ipairs(threats) do
    hand:add(1, sides, threat.name)
  end
  hand:roll(nil, "The threats roll")
  peril.because "the threats"
  patrol.raise_meter(hand:tally({ { counter = "steps", from = rules.meter_face, points = rules.meter_step } }).steps)
end

local function expire(e)
  patrol.raise_meter(peril.rules.countdown_meter, e.target)
  if peril.rules.countdown_expiry == "leaves" then
    e.target.status = "out"
  end
end

-- A countdown rests at 0, so it fires once.
local function countdowns_tick(threats)
  for _, threat in ipairs(threats) do
    if (threat.countdown or 0) > 0 and threat.status == "active" then
      peril.because()
      threat.countdown = threat.countdown - 1
      if threat.countdown == 0 then
        peril.because("%s gets what it wanted", threat)
        peril.emit("countdown", { target = threat }, expire)
      end
    end
  end
end

local function end_round()
  local threats = peril.in_play "threat"
  threats_roll(threats)
  if peril.settle() then
    return
  end
  countdowns_tick(threats)
  peril.because()
  for _, hazard in ipairs(peril.in_play "hazard") do
    if not peril.settle() and hazard.status == "active" then
      hazards.take_turn(hazard)
    end
  end
end

peril.command "next" {
  help = "Ends the round. Heroes who have not acted pass, threats roll, countdowns tick, and hazards take turns.",
  example = "next",
  questions = { "targets", "effect" },
  run = function()
    patrol.require_playing()
    peril.emit("round_end", { round = peril.scene.round }, end_round)
    if not peril.settle() then
      peril.next_round()
    end
  end,
}

-- A board that has never held a threat or a hazard is not yet won.
local function judge(self, e)
  if peril.scene.meter >= peril.rules.meter_limit then
    e.outcome, e.reason = "lost", "The danger meter is full."
  elseif #peril.in_play("threat", "hazard") == 0 and self.memory.opposed then
    e.outcome, e.reason = "won", "No threat is left."
  elseif #peril.in_play "hero" == 0 and #peril.all "hero" > 0 then
    e.outcome, e.reason = "lost", "Every hero is out."
  end
end

peril.rule "rounds" {
  on = {
    add = function(self, e)
      if e.target.kind == "threat" or e.target.kind == "hazard" then
        self.memory.opposed = true
      end
    end,
  },
  default = {
    judge = judge,
    round_start = function()
      for _, hero in ipairs(peril.all "hero") do
        hero.acted = false
      end
    end,
    scene_start = function(_, e)
      peril.because "a new scene"
      for _, hero in ipairs(peril.all "hero") do
        hero.status, hero.threat_dice = "active", 0
        hero.bonus_dice = peril.rules.starting_bonus_dice
      end
      peril.because "a desperate start"
      for _ = 1, e.previous == "lost" and peril.rules.desperate_complications or 0 do
        peril.add("complication", { name = patrol.suggest_complication() })
      end
    end,
  },
}
