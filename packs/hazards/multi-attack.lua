peril.trait "multi-attack" {
  name = "Multi-Attack",
  text = "Every die outside its total is an effect die, at most one to a target.",
  kinds = { "hazard" },
  before = {
    effects = function(_, e)
      if #e.spare > 0 then
        e.dice = e.spare
      end
      if #e.spare > 1 then
        peril.detail("%s has %d effect dice", e.actor, #e.spare)
      end
    end,
  },
}
