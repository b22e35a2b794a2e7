-- What a hero can gain by seizing one of the GM's 1s.

local ladder = require "rules/ladder"
local shutdown = require "rules/shutdown"

local openings = {}

---The names of a hero's assets that can step up.
---@param about { actor: peril.Entity }
---@return string[]
function openings.steppable_assets(about)
  local names = {}
  for name, die in pairs(about.actor.assets) do
    if die < ladder.top() then
      table.insert(names, name)
    end
  end
  return names
end

peril.question "gain" {
  prompt = "For what?",
  who = "actor",
  options = {
    { "push", "a d8 on the next roll" },
    { "stunt", "a d10 stunt on the next roll" },
    { "asset", "an asset steps up" },
    { "resource", "a new resource" },
    { "restore", "a power returns" },
  },
  check = function(gain, about)
    local actor = about.actor
    if (gain == "push" or gain == "stunt") and (actor.seized or actor.stored_stunt) then
      return ("%s already has a %s for the next roll"):format(actor.name, actor.seized or "stunt")
    elseif gain == "asset" and #openings.steppable_assets(about) == 0 then
      return actor.name .. " has no asset that can step up"
    elseif gain == "restore" and #shutdown.restorable(actor, "opportunity") == 0 then
      return actor.name .. " has nothing shut down that an opportunity restores"
    end
  end,
}

return openings
