-- The moments outside a roll at which someone may choose an SFX.

local offers = require "rules/offers"

offers.question("resist", {
  prompt = function(about)
    return ("%s is about to suffer a %s effect. Use an SFX?"):format(about.actor, about.use.die)
  end,
  help = "These come just before an effect lands.",
})

offers.question("improve", { prompt = "Use an SFX on the resource?", help = "These come as a resource is made." })

offers.question("now", {
  prompt = function(about)
    return ("Does %s use an SFX now?"):format(about.actor)
  end,
  help = "These come as a scene starts or ends.",
})
