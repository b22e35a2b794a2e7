-- Recovery: a hero spends their turn to shed threat dice and regain bonus dice.

local patrol = require "patrol"

local function recover(e)
  local hero, limit = e.hero, peril.rules.starting_bonus_dice
  e.target.threat_dice = 0
  if hero.bonus_dice < limit then
    hero.bonus_dice = math.min(hero.bonus_dice + e.dice, limit)
  end
end

local function others_need_it(hero)
  for _, other in ipairs(peril.in_play "hero") do
    if other ~= hero and other.threat_dice > 0 then
      return true
    end
  end
  return false
end

local function spend_turn(hero)
  local e = { hero = hero, dice = peril.rules.recovered_dice }
  if others_need_it(hero) then
    peril.menu("Tend to someone else?", { "whom" }, e)
  end
  e.target = peril.ask("whom", e)
  if e.target == hero then
    peril.tell("%s recovers", hero)
  else
    peril.tell("%s tends to %s", hero, e.target)
  end
  if e.target.status == "out" then
    peril.warn("%s stays out until the next scene.", e.target)
  end
  peril.because "recovery"
  peril.emit("recover", e, recover)
end

peril.command "recover" {
  help = "Spends a hero's action: one hero loses all threat dice, and the one who acts regains bonus dice.",
  usage = "recover HERO [WHOM]",
  example = "recover stella hercules",
  player = "hero",
  questions = {
    "hero",
    {
      id = "whom",
      type = "entity",
      kinds = "hero",
      fallen = true,
      prompt = "Who loses their threat dice?",
      brief = "remove another hero's threat dice",
      help = "It may be the hero who acts, or another. Recovery does not bring back a hero who is out.",
      who = "hero",
      optional = true,
      label = function(hero)
        return hero.status == "out" and "out" or ("threat dice: %d"):format(hero.threat_dice)
      end,
      suggest = function(about)
        return about.hero
      end,
    },
  },
  run = function()
    patrol.require_playing()
    patrol.take_turn(peril.ask "hero", spend_turn)
  end,
}
