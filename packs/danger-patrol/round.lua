-- The end of a round, the outcome, and the rest between scenes.

local hazards = require "hazards"
local patrol = require "patrol"

local because, count, in_play, settle = peril.because, peril.count, peril.in_play, peril.settle
local rules, scene = peril.rules, peril.scene

local METER = peril.scores {
  { counter = "steps", from = rules.meter_face, points = rules.meter_step, counts = "meter" },
}

local function threats_roll(threats)
  local hand, die = peril.hand(), rules.meter_die
  for i = 1, #threats do
    hand:add(1, die, threats[i].name)
  end
  local steps = hand:roll(nil, "The threats roll"):tally(METER, "steps")
  if steps > 0 then
    because "the threats"
    patrol.raise_meter(steps)
  end
end

local expire = peril.hookable("countdown", function(threat)
  patrol.raise_meter(rules.countdown_meter, threat)
  if rules.countdown_expiry == "leaves" then
    threat.status = "out"
  end
end)

-- A countdown stays at 0 once it gets there, so it fires only once.
local function countdowns_tick()
  for _, threat in ipairs(peril.where("threat", "countdown")) do
    if threat.countdown > 0 and threat.status == "active" then
      because()
      threat.countdown = threat.countdown - 1
      if threat.countdown == 0 then
        because("%s gets what it wanted", threat)
        expire(threat)
      end
    end
  end
end

local end_round = peril.hookable("round_end", function()
  threats_roll(in_play "threat")
  if settle() then
    return
  end
  countdowns_tick()
  for _, hazard in ipairs(in_play "hazard") do
    if not settle() and hazard.status == "active" then
      because()
      hazards.take_turn(hazard)
    end
  end
end)

local function pass_for_the_rest()
  local waiting = patrol.waiting()
  if #waiting == 0 then
    return
  end
  local names, one = peril.join(waiting, "and"), #waiting == 1
  peril.confirm(("%s %s not acted. End the round anyway?"):format(names, one and "has" or "have"))
  peril.detail("%s %s", names, one and "has not acted, and passes" or "have not acted, and pass")
  for _, hero in ipairs(waiting) do
    if hero.status == "active" then
      patrol.take_turn(hero)
    end
  end
end

peril.command "next" {
  help = "Ends the round. Heroes who have not acted pass, threats roll, countdowns tick, and hazards take turns.",
  example = "next",
  questions = {
    "targets",
    "effect",
    {
      id = "complication",
      prompt = "What complication does the hazard inflict?",
      gm = true,
      optional = true,
      suggest = function(intent)
        return intent.name
      end,
    },
  },
  run = function()
    patrol.require_playing()
    pass_for_the_rest()
    end_round(scene.round)
    if not settle() then
      peril.next_round()
    end
  end,
}

-- A scene that has never had a threat or a hazard is not yet won.
local function was_opposed()
  return scene.opposed or count("threat", true) + count("hazard", true) > 0
end

local function judge(_, e)
  if scene.meter >= rules.meter_limit then
    e.outcome, e.reason = "lost", "The danger meter is full."
  elseif count "threat" == 0 and count "hazard" == 0 and was_opposed() then
    e.outcome, e.reason = "won", "No threat is left."
  elseif count "hero" == 0 and count("hero", true) > 0 then
    e.outcome, e.reason = "lost", "Every hero is out."
  end
end

peril.rule "rounds" {
  on = {
    -- A hero who returns may act, unless they acted and left in this same round.
    go_away = function(self, e)
      self.memory["left " .. e.target.id] = scene.round
    end,
    come_back = function(self, e)
      if peril.is(e.target, "hero") and self.memory["left " .. e.target.id] ~= scene.round then
        e.target.acted = false
      end
    end,
    remove = function(_, e)
      local kind = patrol.kind_of(e.target)
      if kind == "threat" or kind == "hazard" then
        scene.opposed = true
      end
    end,
  },
  default = {
    judge = judge,
    round_start = function()
      local heroes = peril.all "hero"
      for i = 1, #heroes do
        heroes[i].acted = false
      end
    end,
    scene_start = function(_, e)
      because "a new scene"
      for _, hero in ipairs(peril.all "hero") do
        hero.status, hero.threat_dice = "active", 0
        hero.bonus_dice = rules.starting_bonus_dice
      end
      because "a desperate start"
      for _ = 1, e.previous == "lost" and rules.desperate_complications or 0 do
        peril.add("complication", patrol.suggest_complication())
      end
    end,
  },
}
