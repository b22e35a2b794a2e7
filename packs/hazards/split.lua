-- Bringing something new into the scene, with peril.add.

peril.trait "split" {
  text = "If it ends a round with {at} dice or more, it splits in two, and the halves share its dice.",
  kinds = { "hazard" },
  params = { at = { default = 4, min = 2, help = "The fewest dice with which it splits." } },
  on = {
    round_end = function(self)
      local owner = self.owner
      if #owner.pool < self.at or peril.scene.outcome ~= "playing" then
        return
      end
      local kept, shed = peril.dice(), peril.dice()
      for _, die in ipairs(owner.pool:list()) do
        if #kept > #shed then
          shed = shed + die
        else
          kept = kept + die
        end
      end
      owner.pool = kept
      peril.add(owner, { name = owner.name:gsub(" %d+$", ""), pool = shed })
    end,
  },
}
