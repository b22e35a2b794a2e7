-- The events that games share. A trait that hooks only these works in any game.
-- A game emits them, and gives defaults for the four that depend on how it keeps
-- complications: inflict, worsen, cure and list_complications.

peril.event "turn_start" {
  help = "Someone's turn begins.",
  fields = { actor = "whose turn it is" },
  about = "actor",
}

peril.event "turn_end" {
  help = "Someone's turn is over.",
  fields = { actor = "whose turn it was" },
  about = "actor",
}

peril.event "intend" {
  help = "A hazard settles what its effects may be. Hooks only edit the fields.",
  fields = {
    actor = "the hazard",
    effects = 'what it may inflict: stress tracks, or "complication"',
    name = "the suggested name of a complication",
    tags = "the tags of what it inflicts",
  },
  about = "actor",
}

peril.event "hazard_roll" {
  help = "A hazard rolls its hand. Before, hooks may add dice; on, they can read the total.",
  fields = {
    actor = "the hazard",
    hand = "its dice",
    reacting = "true if it is defending, and not taking its turn",
    total = "what it came to",
  },
  about = "actor",
}

peril.event "effects" {
  help = "A hazard's roll becomes effect dice, one to a target.",
  fields = {
    actor = "the hazard",
    spare = "the dice outside the total, less any 1s",
    dice = "the effect dice: to begin with, the largest spare die or a d4",
  },
  about = "actor",
}

peril.event "inflict" {
  help = "An effect die lands on someone, and the game says what that does. A complication that they have gets worse.",
  fields = {
    actor = "whom it comes from",
    target = "whom it lands on",
    die = "its size",
    beyond = "true if it was stepped past d12",
    effect = 'a stress track, or "complication"',
    name = "the complication's name",
    tags = "a list of words that describe it",
  },
  about = { "actor", "target" },
}

peril.event "worsen" {
  help = "A complication gets one step worse, if the target has it. The game says how.",
  fields = { actor = "who causes it", target = "who may have it", name = "the complication's name" },
  about = { "actor", "target" },
}

peril.event "cure" {
  help = "A complication is removed, if the target has it. The game says how.",
  fields = { actor = "who cures it", target = "who may have it", name = "the complication's name" },
  about = { "actor", "target" },
}

peril.event "list_complications" {
  help = "A trait asks which complications someone has. The game fills in the names, and changes nothing else.",
  fields = { target = "who may have some", names = "the names of their complications" },
  about = "target",
}

peril.event "declare" {
  help = "Someone means to stress a hazard, and has not yet rolled.",
  fields = {
    actor = "the attacker",
    target = "the hazard",
    track = "the stress track",
    tags = "the tags that the attack carries",
    stunt = "true if it is a stunt",
  },
  about = "target",
}

peril.event "stress" {
  help = "A hazard takes stress. What that does is up to its traits.",
  fields = {
    actor = "the attacker",
    target = "the hazard",
    dice = "the stress dice",
    track = "the stress track",
    tags = "the tags that the attack carries",
    stunt = "true if it is a stunt",
  },
  about = "target",
}

peril.event "spread" {
  help = "The GM spends an opportunity to have a hazard grow.",
  fields = { target = "the hazard", pool = "what its pool becomes" },
  about = "target",
}
