local hazard = require "hazard"

local function gets_through(self, attack)
  return attack.stunt or peril.contains(self.except, unpack(attack.tags))
end

peril.question "anyway" {
  type = "bool",
  prompt = function(attack)
    local target = attack.target
    local how = #hazard.yields_to(target) > 0 and "say what it uses or make it a stunt" or "make it a stunt"
    return ("Only %s can stress %s. To get past, answer no, then attack again and %s. Attack anyway?"):format(
      hazard.ways_past(target), target, how)
  end,
  help = "The attack is still rolled, with all its risks. If it does use such a thing, call it off and say so.",
  who = "actor",
  confirm = true,
  suggest = true,
}

peril.trait "immunity" {
  name = "Immunity to Most Damage",
  help = "An attack stresses it only if it is a stunt, or carries one of the tags that it lists as exceptions.",
  text = function(self)
    if #self.except == 0 then
      return "An attack stresses it only if it is a stunt."
    end
    local tags = peril.join(self.except, "or")
    return ("An attack stresses it only if it is a stunt or carries one of these tags: %s."):format(tags)
  end,
  kinds = { "hazard" },
  params = { except = { type = "list of word", help = "The tags that get past it." } },
  before = {
    declare = function(self, e)
      if not gets_through(self, e) then
        peril.ask("anyway", e)
      end
    end,
    stress = function(self, e)
      if not gets_through(self, e) then
        e:cancel("%s takes no stress; only %s can stress it", self.owner, hazard.ways_past(self.owner))
      end
    end,
  },
}
