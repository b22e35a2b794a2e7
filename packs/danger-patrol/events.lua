-- What house rules and traits can hook, beside the events of Peril itself and
-- of the hazards pack.

peril.event "aim" {
  help = "A hero considers a target. Cancelling rules it out; hooks may change nothing else.",
  fields = { hero = "who would attack", target = "what they would attack" },
  about = { "hero", "target" },
}

peril.event "move" {
  help = "A hero's dice are rolled and take effect. Before, hooks may edit the hand and scores; cancelling refuses it.",
  fields = {
    hero = "who makes it",
    target = "what it is against, if anything",
    style = "the Style ability that it uses",
    role = "the Role ability",
    hand = 'the dice, tagged "ability", "danger", "bonus" or "threat"',
    scores = 'how faces count toward "hits" and "danger"',
    tags = "against a hazard, the tags that the player declared",
    stunt = "true if it is a stunt",
    bonus = "how many of their own bonus dice the hero spends",
    helpers = "who each give a bonus die, if anyone does",
    hits = "the hits, once it is rolled",
    danger = "the danger, once it is rolled",
  },
  about = { "hero", "target" },
}

peril.event "hit" {
  help = "A move's hits land on a threat or a complication.",
  fields = { hero = "who made the move", target = "what they hit", hits = "how many", needed = "how many defeat it" },
  about = { "hero", "target" },
}

peril.event "danger" {
  help = "A hero suffers the result of a move's danger.",
  fields = {
    hero = "who made the move",
    target = "what it was against, if anything",
    danger = "how much there was",
    threat_dice = "how many the hero takes",
    complication = "true if a complication arises",
    out = "true if the hero goes out",
  },
  about = { "hero", "target" },
}

peril.event "recover" {
  help = "A hero spends their action on recovery.",
  fields = { hero = "who acts", target = "who loses their threat dice", dice = "how many bonus dice return" },
  about = { "hero", "target" },
}

peril.event "meter" {
  help = "The danger meter moves up.",
  fields = { steps = "how far", source = "the threat or hazard that moves it, if it is just one" },
}

peril.event "countdown" {
  help = "A threat's countdown has run out, and it gets what it wanted.",
  fields = { target = "the threat" },
  about = "target",
}
