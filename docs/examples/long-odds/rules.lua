local function attack()
  if peril.scene.outcome ~= "playing" then
    peril.refuse "the job is over; start another with scene NAME"
  end
  local rules, hero, clock, stat = peril.rules, peril.ask "hero", peril.ask "clock", peril.ask "stat"
  local dice = peril.hand():add("2d6"):roll(hero, "takes on %s with %s", clock, stat)
  local total = dice:total() + (hero.stats[stat] or 0)
  local progress, noise = 0, 2
  if total >= rules.clean then
    progress, noise = 3, 0
  elseif total >= rules.messy then
    progress, noise = 2, 1
  end
  peril.because("total %d", total)
  clock.filled = math.min(clock.filled + progress, clock.size)
  peril.scene.alarm = math.min(peril.scene.alarm + noise, rules.alarm_size)
  if clock.filled == clock.size then
    clock.status = "defeated"
  end
end

peril.command "attack" {
  help = "Rolls 2d6 plus a stat against a clock. A high total fills the clock, and a low one the alarm.",
  example = "attack magpie vault wits",
  player = "hero", -- that hero's player may give it, and is asked the other questions
  questions = {
    { id = "hero", type = "entity", kinds = "hero", prompt = "Who tries?" },
    { id = "clock", type = "entity", kinds = "clock", who = "hero", prompt = "Which part of the job?" },
    { id = "stat", options = { "nerve", "wits", "brawn" }, who = "hero", prompt = "With what?" },
  },
  run = attack,
}

local function judge(_, e)
  if #peril.in_play "clock" == 0 and #peril.all "clock" > 0 then
    e.outcome, e.reason = "won", "The job is done."
  elseif peril.scene.alarm == peril.rules.alarm_size then
    e.outcome, e.reason = "lost", "The alarm is raised."
  end
end

local function board()
  peril.draw_bar("Alarm", peril.scene.alarm, peril.rules.alarm_size)
  for _, clock in ipairs(peril.all "clock") do
    peril.draw_bar(clock.name, clock.filled, clock.size)
  end
  local rows = {}
  for i, hero in ipairs(peril.all "hero") do
    rows[i] = { hero, hero.stats.nerve or 0, hero.stats.wits or 0, hero.stats.brawn or 0 }
  end
  peril.draw_table({ "Crew", "Nerve", "Wits", "Brawn" }, rows)
end

local function status(_, e)
  e.awaited = peril.scene.outcome == "playing" and peril.in_play "hero" or nil
end

peril.rule "the-job" { default = { judge = judge, board = board, status = status } }
