-- SFX that any sheet can take.

local notation = require "notation"
local points = require "points"
local sheet = require "sheet"

peril.trait "area-attack" {
  text = "For each further target, add a d6 and keep another effect die. Each target reacts.",
  params = { die = { type = "die", ladder = true, default = "d6", help = "What each further target adds." } },
  before = {
    roll = function(self, e)
      for _ = 2, #e.targets do
        e.hand:add(self.die, self.name, "sfx")
        e.effects = e.effects + 1
      end
    end,
  },
}

peril.trait "afflict" {
  text = "To inflict the complication {complication}, add a d6 and step the effect up.",
  params = {
    complication = { default = "Afflicted", help = "The complication that it is good at." },
    die = { type = "die", ladder = true, default = "d6", help = "What it adds." },
  },
  before = {
    roll = function(self, e)
      if e.complication and peril.same(e.complication, self.complication) then
        e.hand:add(self.die, self.name, "sfx")
        e.steps = e.steps + 1
      end
    end,
  },
}

peril.question "focus" {
  type = "die",
  ladder = true,
  prompt = "Two dice of which size?",
  brief = "Trade two equal dice for one a step larger",
  help = "Name the size of the two.",
  who = "actor",
  optional = true,
  options = { "d4", "d6", "d8", "d10" },
  suggest = false,
}

peril.trait "focus" {
  text = "Two equal dice in a pool may become one a step larger: focus=d8.",
  before = {
    prepare = function(_, e)
      table.insert(e.questions, "focus")
    end,
    roll = function(self, e)
      local die = peril.ask("focus", e, e.reacting)
      if not die then
        return
      end
      points.without(e.hand:dice(), die + die, "the pool")
      local left = 2
      for i = #e.hand, 1, -1 do
        if left > 0 and e.hand:at(i).die == die then
          e.hand:remove(i)
          left = left - 1
        end
      end
      e.hand:add(die:step_up(), self.name, "sfx")
    end,
  },
}

peril.trait "versatile" {
  text = "{power} may be two dice one step smaller, or three two steps smaller: POWER:2d8.",
  params = { power = { default = "Any power", help = "The power that can be split." } },
  before = {
    recast = function(self, e)
      local any = self.power == "Any power" and peril.contains(sheet.powers(self.owner), e.name)
      for _, form in ipairs((any or peril.same(self.power, e.name)) and notation.splits(e.die, "d4") or {}) do
        table.insert(e.forms, form)
      end
    end,
  },
}

peril.question "second-wind" {
  prompt = "Which power steps up?",
  brief = "Move physical stress into doom, to step up a power",
  help = "Name a power in the pool. It steps up for this action.",
  who = "actor",
  optional = true,
  options = function(about)
    return sheet.powers(about.actor)
  end,
  check = function(_, about)
    return not about.actor.stress.physical and about.actor.name .. " has no physical stress to move" or nil
  end,
  suggest = false,
}

peril.trait "second-wind" {
  text = "Move their physical stress die into the doom pool, and a power steps up for this action: second-wind=POWER.",
  before = {
    prepare = function(_, e)
      table.insert(e.questions, "second-wind")
    end,
    roll = function(self, e)
      local power = not e.reacting and peril.ask("second-wind", e)
      if not power then
        return
      end
      for _, d in ipairs(e.hand) do
        if d.source == power then
          peril.scene.doom, self.owner.stress.physical = peril.scene.doom + self.owner.stress.physical, nil
          peril.tell(d.die.sides == 12 and "%s would go past d12, and stays" or "%s steps up", power)
          d.die = d.die:step_up()
          return
        end
      end
      peril.refuse("second-wind: %s is not in the pool; add it, or name a power that is", power)
    end,
  },
}

peril.question "shrug-off" {
  type = "bool",
  prompt = function(about)
    return ("Does %s pay to ignore the %s %s?"):format(about.actor.name, about.die, about.what)
  end,
  help = "Someone who is invulnerable may pay a plot point to ignore stress or a complication with a certain tag.",
  who = "actor",
  check = function(yes, about)
    return yes and points.lack(about.actor, "ignoring it") or nil
  end,
  suggest = function(about)
    return points.purse(about.actor) > 0
  end,
}

peril.trait "invulnerable" {
  text = "A plot point ignores stress or a complication that is tagged {tag}.",
  params = { tag = { default = "physical", help = "The tag. A stress track's name counts as one." } },
  before = {
    inflict = function(self, e)
      local tagged = peril.contains(e.tags or {}, self.tag) or peril.same(e.effect, self.tag)
      local what = e.effect == "complication" and e.name or e.effect .. " stress"
      local about = { actor = e.target, die = e.die, what = what }
      if tagged and e.target == self.owner and peril.ask("shrug-off", about) then
        points.pay(self.owner, self.name)
        e:cancel("%s ignores the %s", self.owner, what)
      end
    end,
  },
}
