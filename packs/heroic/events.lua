-- What a character's SFX and Limits can hook, beside the events of the hazards pack.

peril.event "prepare" {
  help = "A hero or villain is about to gather a pool for an action.",
  fields = { actor = "who acts", questions = "the ids of the optional questions in the menu; add your own" },
  about = "actor",
}

peril.event "recast" {
  help = "A pool takes a trait as other dice than its own, written NAME:DICE.",
  fields = { actor = "whose pool it is", name = "the trait", die = "its own die", forms = "the dice that it may be" },
  about = "actor",
}

peril.event "roll" {
  help = "A hero or villain rolls. Before, hooks may change the hand and what it will yield.",
  fields = {
    actor = "who rolls",
    reacting = "true if it is a reaction",
    targets = "whom it is against",
    hand = "the dice, each tagged with its sort: power, specialty, asset and so on",
    complication = "the name of the complication that it is meant to inflict, if any",
    effects = "how many effect dice it keeps for free",
    steps = "how far they step up",
    opportunity = "the highest face that is an opportunity",
  },
  about = "actor",
}
