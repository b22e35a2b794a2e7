-- The events that games share. A trait that hooks only these works in any game.
-- A game emits them, and gives defaults for the four that depend on how it keeps
-- complications: inflict, worsen, cure and list_complications.

peril.event "turn_start" {
  help = "Someone's turn begins.",
  fields = {
    actor = { type = "entity", help = "whose turn it is" },
  },
  about = "actor",
}

peril.event "turn_end" {
  help = "Someone's turn is over.",
  fields = {
    actor = { type = "entity", help = "whose turn it was" },
  },
  about = "actor",
}

peril.event "intend" {
  help = "A hazard settles what its effects may be. Hooks only edit the fields.",
  fields = {
    actor = { type = "entity", help = "the hazard" },
    effects = { type = "list of text", help = 'what it may inflict: stress tracks, or "complication"' },
    name = { type = "text", help = "the suggested name of a complication" },
    tags = { type = "list of word", help = "the tags of what it inflicts" },
  },
  about = "actor",
}

peril.event "hazard_roll" {
  help = "A hazard rolls its hand. Before, hooks may add dice; on, they can read the total.",
  fields = {
    actor = { type = "entity", help = "the hazard" },
    hand = "its dice",
    reacting = { type = "bool", help = "true if it is defending, and not taking its turn" },
    total = { type = "int", help = "what it came to" },
  },
  about = "actor",
}

peril.event "effects" {
  help = "A hazard's roll becomes effect dice, one to a target.",
  fields = {
    actor = { type = "entity", help = "the hazard" },
    spare = { type = "dice", help = "the dice outside the total, less any 1s" },
    dice = { type = "dice", help = "the effect dice: to begin with, the largest spare die or a d4" },
  },
  about = "actor",
}

peril.event "inflict" {
  help = "An effect die lands on someone, and the game says what that does. A complication that they have gets worse.",
  fields = {
    actor = { type = "entity", help = "whom it comes from" },
    target = { type = "entity", help = "whom it lands on" },
    die = { type = "die", help = "its size" },
    beyond = { type = "bool", help = "true if it was stepped past d12" },
    effect = { type = "text", help = 'a stress track, or "complication"' },
    name = { type = "text", help = "the complication's name" },
    tags = { type = "list of word", help = "a list of words that describe it" },
  },
  about = { "actor", "target" },
}

peril.event "worsen" {
  help = "A complication gets one step worse, if the target has it. The game says how.",
  fields = {
    actor = { type = "entity", help = "who causes it" },
    target = { type = "entity", help = "who may have it" },
    name = { type = "text", help = "the complication's name" },
  },
  about = { "actor", "target" },
}

peril.event "cure" {
  help = "A complication is removed, if the target has it. The game says how.",
  fields = {
    actor = { type = "entity", help = "who cures it" },
    target = { type = "entity", help = "who may have it" },
    name = { type = "text", help = "the complication's name" },
  },
  about = { "actor", "target" },
}

peril.event "list_complications" {
  help = "A trait asks which complications someone has. The game fills in the names, and changes nothing else.",
  fields = {
    target = { type = "entity", help = "who may have some" },
    names = { type = "list of text", help = "the names of their complications" },
  },
  about = "target",
}

peril.event "declare" {
  help = "Someone means to stress a hazard, and has not yet rolled.",
  fields = {
    actor = { type = "entity", help = "the attacker" },
    target = { type = "entity", help = "the hazard" },
    track = { type = "text", help = "the stress track" },
    tags = { type = "list of word", help = "the tags that the attack carries" },
    stunt = { type = "bool", help = "true if it is a stunt" },
  },
  about = "target",
}

peril.event "stress" {
  help = "A hazard takes stress. What that does is up to its traits.",
  fields = {
    actor = { type = "entity", help = "the attacker" },
    target = { type = "entity", help = "the hazard" },
    dice = { type = "dice", help = "the stress dice" },
    track = { type = "text", help = "the stress track" },
    tags = { type = "list of word", help = "the tags that the attack carries" },
    stunt = { type = "bool", help = "true if it is a stunt" },
  },
  about = "target",
}

peril.event "spread" {
  help = "The GM spends an opportunity to have a hazard grow.",
  fields = {
    target = { type = "entity", help = "the hazard" },
    pool = { type = "dice", help = "what its pool becomes" },
  },
  about = "target",
}
