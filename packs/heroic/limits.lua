-- Limits that any sheet can take.

local points = require "points"
local sheet = require "sheet"
local turn = require "turn"

peril.question "restore" {
  prompt = "Which power returns?",
  who = "actor",
  options = function(about)
    return about.actor.shut_down
  end,
}

peril.trait "exhausted" {
  text = "Shut a power down to gain a plot point: exhaust WHO POWER. It returns between scenes, or for a GM's 1.",
  offers = {
    {
      question = "gain",
      answer = "restore",
      text = "a power returns",
      when = function(self, about)
        return about.actor == self.owner and #self.owner.shut_down > 0
      end,
      run = function(self, about)
        local power, still = peril.ask("restore", about), {}
        for _, name in ipairs(self.owner.shut_down) do
          still[#still + 1] = name ~= power and name or nil
        end
        self.owner.shut_down = still
      end,
    },
  },
}

peril.command "exhaust" {
  help = "Shuts a power down to gain a plot point, for someone with that Limit. It takes no turn.",
  example = "exhaust nell mist",
  questions = {
    "character",
    {
      id = "power",
      prompt = "Which power is shut down?",
      rest = true,
      options = function(about)
        return sheet.powers(about.actor)
      end,
      check = function(power, about)
        return peril.contains(about.actor.shut_down, power) and power .. " is shut down already" or nil
      end,
    },
  },
  run = function()
    turn.require_playing()
    local actor = peril.ask "character"
    local limit = peril.traits(actor, "exhausted")[1]
    if not limit then
      peril.refuse("%s does not have the Limit exhausted; for a sheet on paper, use pp add", actor)
    end
    peril.because(limit.name)
    table.insert(actor.shut_down, peril.ask("power", { actor = actor }))
    points.earn(actor, limit.name)
  end,
}

peril.trait "growing-dread" {
  text = "Both 1s and 2s are opportunities, though only 1s are set aside.",
  before = {
    roll = function(_, e)
      e.opportunity = 2
    end,
  },
}
