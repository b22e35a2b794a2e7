local buying = require "campaign/buying"
local powers = require "rules/powers"
local unlockables = require "campaign/unlockables"
local xp = require "campaign/xp"

local function step_up(hero, set, power, die)
  local price = peril.rules.power_xp[tostring(die)]
  if unlockables.lends(hero, set) then
    peril.refuse("%s has %s only for a while, so XP cannot improve it", hero, set)
  elseif not price or die:step_up() == die then
    peril.refuse("%s is a %s, which XP cannot step up", power, die)
  end
  xp.spend(hero, price, "stepping up " .. power)
  hero.power_sets[set][power] = die:step_up()
  peril.tell("%s's %s is now a %s", hero, power, die:step_up())
end

local function add(hero, power)
  if #buying.sets(hero) == 0 then
    peril.refuse("%s has no power set to put %s in", hero, power)
  end
  buying.pay(hero, "power", "the new power " .. power)
  local set = peril.ask "set"
  hero.power_sets[set][power] = peril.rules.new_power_die
  peril.tell("%s's %s gains %s %s", hero, set, power, peril.rules.new_power_die)
end

peril.command "buy power" (buying.command {
  help = "Spends XP to step up a power, or on a new one.",
  example = "buy power nell gale",
  usage = "buy power HERO NAME [SET]",
  questions = {
    {
      id = "power",
      prompt = "Which power steps up, or what is the new one called?",
      who = "hero",
      open = true,
      options = function(about)
        return powers.names(about.hero)
      end,
      label = function(power, about)
        return tostring(select(3, powers.find(about.hero, power)) or "")
      end,
    },
    buying.SET,
  },
  buy = function(hero)
    local name = peril.ask "power"
    local meant = not peril.given "set" and peril.match(name, powers.names(hero))
    local set, power, die = powers.find(hero, meant or name)
    if set then
      step_up(hero, set, power, die)
    else
      add(hero, name)
    end
  end,
})
