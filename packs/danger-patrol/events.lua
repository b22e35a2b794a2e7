-- What house rules and traits can hook, beside the events of Peril itself and
-- of the hazards pack.

peril.event "aim" {
  help = "A hero considers a target. Cancelling rules it out; hooks may change nothing else.",
  fields = {
    hero = { type = "entity", help = "who would attack" },
    target = { type = "entity", help = "what they would attack" },
  },
  about = { "hero", "target" },
}

peril.event "move" {
  help = "A hero's dice are rolled and take effect. Before, hooks may edit the hand and scores; cancelling refuses it.",
  fields = {
    hero = { type = "entity", help = "who makes it" },
    target = { type = "entity", help = "what it is against, if anything" },
    style = { type = "text", help = "the Style ability that it uses" },
    role = { type = "text", help = "the Role ability" },
    hand = 'the dice, tagged "ability", "danger", "bonus" or "threat"',
    scores = 'how faces count toward "hits" and "danger"',
    tags = { type = "list of word", help = "against a hazard, the tags that the player declared" },
    stunt = { type = "bool", help = "true if it is a stunt" },
    bonus = { type = "int", help = "how many of their own bonus dice the hero spends" },
    helpers = { type = "list of entity", help = "who each give a bonus die, if anyone does" },
    hits = { type = "int", help = "the hits, once it is rolled" },
    danger = { type = "int", help = "the danger, once it is rolled" },
  },
  about = { "hero", "target" },
}

peril.event "hit" {
  help = "A move's hits land on a threat or a complication.",
  fields = {
    hero = { type = "entity", help = "who made the move" },
    target = { type = "entity", help = "what they hit" },
    hits = { type = "int", help = "how many" },
    needed = { type = "int", help = "how many defeat it" },
  },
  about = { "hero", "target" },
}

peril.event "danger" {
  help = "A hero suffers the result of a move's danger.",
  fields = {
    hero = { type = "entity", help = "who made the move" },
    target = { type = "entity", help = "what it was against, if anything" },
    danger = { type = "int", help = "how much there was" },
    threat_dice = { type = "int", help = "how many the hero takes" },
    complication = { type = "bool", help = "true if a complication arises" },
    out = { type = "bool", help = "true if the hero goes out" },
  },
  about = { "hero", "target" },
}

peril.event "recover" {
  help = "A hero spends their action on recovery.",
  fields = {
    hero = { type = "entity", help = "who acts" },
    target = { type = "entity", help = "who loses their threat dice" },
    dice = { type = "int", help = "how many bonus dice return" },
  },
  about = { "hero", "target" },
}

peril.event "meter" {
  help = "The danger meter moves up.",
  fields = {
    steps = { type = "int", help = "how far" },
    source = { type = "entity", help = "the threat or hazard that moves it, if it is just one" },
  },
}

peril.event "countdown" {
  help = "A threat's countdown has run out, and it gets what it wanted.",
  fields = {
    target = { type = "entity", help = "the threat" },
  },
  about = "target",
}
