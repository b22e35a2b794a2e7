local sheet = require "rules/sheet"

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
