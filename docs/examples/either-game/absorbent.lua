peril.trait "absorbent" {
  text = "However hard it is hit, it takes only a d4 of stress.",
  kinds = { "hazard" },
  before = {
    stress = function(_, e)
      e.dice = "d4"
    end,
  },
}
