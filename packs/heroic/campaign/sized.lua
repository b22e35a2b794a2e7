-- A scene with this trait sizes each villain and hazard to the party, as it is added.

local ladder = require "rules/ladder"
local mobs = require "rules/mobs"
local strength = require "campaign/strength"

local FEWEST_DICE = 2 -- with fewer, a mob is no mob

local function step_all(dice, steps)
  local stepped = peril.dice()
  for _, die in ipairs(dice:list()) do
    stepped = stepped + (die:step(steps) or ladder.bottom())
  end
  return stepped
end

-- Each level adds a die, but now and then one steps them all up instead. Below 0, levels do the opposite.
-- Dice are never stepped to the top of the ladder, where hardly any effect could remove one.
local function size_dice(dice, level)
  for i = 1, math.abs(level) do
    local steps = i % peril.rules.levels_per_step == 0
    if level < 0 then
      dice = (steps or #dice <= FEWEST_DICE) and step_all(dice, -1) or dice:remove "lowest"
    elseif steps and dice:highest():step_up() < ladder.top() then
      dice = step_all(dice, 1)
    else
      dice = dice + dice:lowest()
    end
  end
  return dice
end

local function size_mob(mob, level)
  local affiliation = mobs.affiliation(mob)
  mob.affiliations[affiliation] = size_dice(mob.affiliations[affiliation], level)
end

-- Levels take turns: the first gives an asset or steps it up, and the second steps up each affiliation.
-- Below 0, each steps the affiliations down.
local function size_villain(villain, level, asset)
  local steps = level > 0 and math.floor(level / 2) or level
  for name, dice in pairs(peril.copy(villain.affiliations)) do
    villain.affiliations[name] = step_all(dice, steps)
  end
  if level > 0 then
    villain.assets[asset] = peril.rules.least_die:step(math.ceil(level / 2) - 1)
  end
end

local function level_of(self)
  local scene = peril.scene
  scene.party_level = scene.party_level or strength.party_level(self.heroes, self.level)
  return scene.party_level
end

peril.trait "sized" {
  text = "Each villain and hazard is sized to the party's strength as it is added.",
  kinds = "scene",
  params = {
    heroes = { type = "int", min = 1, help = "How many heroes it is written for, if their number should count too." },
    level = { default = 0, help = "The level of the party that it is written for." },
    asset = { default = "Ready for You", help = "The asset that a villain gains against a strong party." },
  },
  before = {
    add = function(self, e)
      local foe = e.target
      if not (peril.is(foe, "villain") or peril.is(foe, "hazard")) or level_of(self) == 0 then
        return
      end
      peril.because "sized to the party"
      if peril.is(foe, "hazard") then
        foe.pool = size_dice(foe.pool, level_of(self))
      elseif mobs.affiliation(foe) then
        size_mob(foe, level_of(self))
      else
        size_villain(foe, level_of(self), self.asset)
      end
    end,
  },
  on = { round_start = level_of }, -- for the scene's triggers, even if no foe has come yet
}
