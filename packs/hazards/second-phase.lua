-- Stopping an event, with e:cancel in a before hook.

peril.trait "second-phase" {
  text = "The first time that it loses its last die, it is not defeated, but returns changed, with {pool}.",
  kinds = { "hazard" },
  params = {
    pool = { type = "dice", ladder = true, default = "2d10", help = "Its new pool." },
    powers = { type = "map of die", ladder = true, help = "Its new powers, if they change." },
    except = { type = "list of word", help = "The tags that now get past its Immunity, if they change." },
    cue = { default = "It is not over yet.", help = "What is read out." },
  },
  before = {
    defeat = function(self, e)
      local owner = self.owner
      if self.memory.begun or #owner.pool > 0 or #self.pool == 0 then
        return
      end
      self.memory.begun = true
      e:cancel("%s enters its second phase", owner)
      peril.say(self.cue)
      owner.pool = self.pool
      if next(self.powers) then
        owner.powers = self.powers
      end
      local immunity = peril.traits(owner, "immunity")[1]
      if immunity and #self.except > 0 then
        immunity.except = self.except
      end
    end,
  },
}
