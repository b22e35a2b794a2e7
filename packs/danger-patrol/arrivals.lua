-- Checking and announcing whoever joins the scene.

local hazards = require "hazards"
local heroes = require "heroes"
local patrol = require "patrol"

-- People at a terminal or a page see the board once a scene is set up, so they need not hear of each arrival too.
local function board_follows()
  return peril.scene.setting_up and peril.attended()
end

peril.rule "arrivals" {
  before = {
    add = function(_, e)
      local target = e.target
      local kind = patrol.kind_of(target)
      if kind == "hero" then
        heroes.admit(target)
        e.text = target.from and board_follows() and "" or heroes.introduce(target)
      elseif kind == "hazard" then
        hazards.admit(target)
      end
      if (kind == "hazard" or kind == "threat") and board_follows() then
        e.text = ""
      end
    end,
  },
}
