local function gets_through(self, attack)
  return attack.stunt or peril.contains(self.except, unpack(attack.tags))
end

local function ways_through(self)
  local ways = peril.copy(self.except)
  table.insert(ways, "a stunt")
  return peril.join(ways, "or")
end

peril.question "anyway" {
  type = "bool",
  prompt = function(about)
    return ("Only %s can stress %s. Attack anyway?"):format(ways_through(about.immunity), about.immunity.owner)
  end,
  help = "The attack is still rolled, with all its risks. If the move uses such a thing, say so: with=TAG.",
  suggest = true,
}

peril.trait "immunity" {
  name = "Immunity to Most Damage",
  text = "An attack stresses it only if it is a stunt or carries one of these tags: {except}.",
  params = { except = { type = "list of word", help = "The tags that get past it." } },
  before = {
    declare = function(self, e)
      if not gets_through(self, e) and not peril.ask("anyway", { immunity = self }) then
        peril.refuse("the attack is called off; declare a tag with with=TAG, or make it a stunt")
      end
    end,
    stress = function(self, e)
      if not gets_through(self, e) then
        e:cancel("%s takes no stress; only %s can stress it", self.owner, ways_through(self))
      end
    end,
  },
}
