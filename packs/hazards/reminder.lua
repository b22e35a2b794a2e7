-- A trait that is only words. It takes any slot that has a text and names no trait.

local function remind_when(moment)
  return function(self)
    if self.when == moment then
      peril.note("%s (%s): %s", self.name, self.owner, self.text)
    end
  end
end

local remind_of_inflicting = remind_when "inflicts"

peril.trait "reminder" {
  text = "The table applies it, and the GM is reminded when to.",
  kinds = { "hazard" },
  fallback = { "text" },
  params = {
    when = {
      default = "turn",
      options = { "turn", "attacked", "stressed", "inflicts", "spreads", "defeated", "never" },
      help = "When the GM is reminded of it.",
    },
  },
  on = {
    turn_start = remind_when "turn",
    declare = remind_when "attacked",
    stress = remind_when "stressed",
    spread = remind_when "spreads",
    defeat = remind_when "defeated",
    inflict = function(self, e)
      if e.actor == self.owner then
        remind_of_inflicting(self)
      end
    end,
  },
}
