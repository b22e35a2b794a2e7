local points = require "rules/points"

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
