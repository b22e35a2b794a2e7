-- Checking and announcing whoever joins the scene.

local hazards = require "hazards"
local heroes = require "heroes"
local patrol = require "patrol"

peril.rule "arrivals" {
  kinds = { "hero", "threat", "hazard" },
  before = {
    add = function(_, e)
      local target = e.target
      local kind = patrol.kind_of(target)
      if kind == "hero" then
        heroes.admit(target)
        e.text = heroes.introduce(target)
      elseif kind == "hazard" then
        hazards.admit(target)
      end
    end,
  },
}
