-- Stress, trauma and complications: taking them, shedding them, and turning them away.

local effects = require "rules/effects"
local harm = require "rules/harm"
local ladder = require "rules/ladder"
local offering = require "helpers/offering"
local points = require "rules/points"

local sfx = {}

---Gives a trait's owner stress. Stress that is no larger than what they have steps it up.
---@param self peril.Trait
---@param track string
---@param die? peril.Dice with none, it steps up
function sfx.take_stress(self, track, die)
  harm.stress(self.owner, track, die or ladder.bottom())
  peril.because("%s", self.name)
end

---Gives someone a complication. One that they have gets worse.
---@param who peril.Entity
---@param name string
---@param die? peril.Dice with none, it steps up
function sfx.complicate(who, name, die)
  harm.complication(who, name, die or ladder.bottom())
end

---Clears someone's stress, trauma or complication.
---@param who peril.Entity
---@param field heroic.Field
---@param name string the track, or the complication's name
function sfx.clear(who, field, name)
  harm.clear(who, field, name)
end

---Steps back someone's stress, trauma or complication.
---@param who peril.Entity
---@param field heroic.Field
---@param name string the track, or the complication's name
function sfx.step_back(who, field, name)
  harm.step_back(who, field, name)
end

---Clears someone's stress if it is no larger than a die, and else steps it back.
---@param who peril.Entity
---@param track string
---@param die peril.Dice
function sfx.treat_stress(who, track, die)
  if who.stress[track] <= die then
    harm.clear(who, "stress", track)
  else
    harm.step_back(who, "stress", track)
  end
end

---Whether harm has any of some tags. Its track and a complication's name count as tags.
---@param blow { tags: string[]?, effect: string?, name: string? } an attack, or the event inflict
---@param wanted string[]
---@return boolean
function sfx.tagged(blow, wanted)
  return peril.contains(wanted, blow.effect or "", blow.effect == "complication" and blow.name or "",
    unpack(blow.tags or {}))
end

peril.question "shrug-off" {
  type = "bool",
  prompt = function(about)
    return ("%s: does %s pay to ignore the %s %s?"):format(about.trait.name, about.actor, about.die, about.what)
  end,
  help = "Someone who is immune or invulnerable may pay a plot point to ignore harm with a certain tag.",
  who = "actor",
  routine = true,
  check = function(yes, about)
    return yes and points.lack(about.actor, "ignoring it") or nil
  end,
  suggest = function(about)
    return points.can_pay(about.actor)
  end,
}

local function pays_to_ignore(self, die, what)
  local about = { actor = self.owner, trait = self, die = die, what = what }
  if offering.works(self) and peril.ask("shrug-off", about) then
    points.pay(self.owner, self.name)
    return true
  end
end

---The before hooks of an SFX by which a plot point ignores some stress, trauma and complications.
---@param covers fun(self: peril.Trait, blow: table): boolean whether it covers some harm; see sfx.tagged
---@return peril.Hooks
function sfx.ignoring(covers)
  return {
    inflict = function(self, e)
      if e.target == self.owner and covers(self, e) then
        local what = e.effect == "complication" and e.name or e.effect .. " stress"
        if pays_to_ignore(self, e.die, what) then
          e:cancel("%s ignores the %s", self.owner, what)
        end
      end
    end,
    stress_out = function(self, e)
      local covered = e.target == self.owner and e.actor and covers(self, { tags = e.tags, effect = e.track })
      if covered and e.trauma and pays_to_ignore(self, e.trauma, e.track .. " trauma") then
        e.trauma = nil
      end
    end,
  }
end

---Saves a die as a free stunt for its owner's next roll. Of two, the larger is kept.
---@param self peril.Trait
---@param die peril.Dice
function sfx.store_stunt(self, die)
  local stored = self.owner.stored_stunt
  if not stored or die > stored then
    self.owner.stored_stunt = die
  end
end

---Lands an effect die on whoever it came from.
---@param self peril.Trait
---@param blow { actor: peril.Entity, tags: string[]?, effect: string, name: string? } an attack, or the event inflict
---@param die peril.Dice
---@param steps integer how far it steps up first
function sfx.turn_back(self, blow, die, steps)
  local stepped, over = die:step(steps)
  if stepped and blow.actor.status == "active" then
    local side = { actor = self.owner, tags = peril.copy(blow.tags or {}), dice = {}, reading = { spare = {} } }
    effects.land(side, blow.actor, { { die = stepped, beyond = over > 0, effect = blow.effect, name = blow.name } })
  end
end

---Makes the counterattack free if a reaction holds.
---@param self peril.Trait
---@param roll heroic.Side
function sfx.counter_for_free(self, roll)
  roll.free_counter = self.name
end

---Has a trait's owner react to an attack in its target's place, in an offer made for any_targeted.
---@param self peril.Trait
---@param attack heroic.Side
function sfx.react_instead(self, attack)
  attack.defender = self.owner
end

return sfx
