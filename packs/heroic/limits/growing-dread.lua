peril.trait "growing-dread" {
  text = "Both 1s and 2s are opportunities, though only 1s are set aside.",
  before = {
    roll = function(_, e)
      e.opportunity = 2
    end,
  },
}
