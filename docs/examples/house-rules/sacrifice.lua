peril.question "sacrifice" {
  type = "entity",
  kinds = "hero",
  prompt = "The meter is about to fill. Does anyone give their all to stop it?",
  help = "That hero goes out, and the meter stops one step short.",
  gm = true,
  suggest = false,
}

peril.rule "sacrifice" {
  text = "A hero may go out to cancel the meter's last step.",
  before = {
    meter = function(_, e)
      local room = peril.rules.meter_limit - peril.scene.meter
      local hero = e.steps >= room and peril.ask "sacrifice"
      if hero then
        e.steps = room - 1
        hero.status = "out"
      end
    end,
  },
}
