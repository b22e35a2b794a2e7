-- What SFX, Limits and house rules can hook, beside the events of the hazards pack.

local function entity(help)
  return { type = "entity", help = help }
end

local function die(help)
  return { type = "die", help = help }
end

local function text(help)
  return { type = "text", help = help }
end

local OFFERS = "what can be used now; add to it with sfx.offer"

peril.event "action" {
  help = "A character is about to spend their turn. Cancelling refuses the command.",
  fields = { actor = entity "who acts", command = text "the command, such as attack or recover" },
  about = "actor",
}

peril.event "prepare" {
  help = "A character is about to gather a pool for an action.",
  fields = { actor = entity "who acts", questions = "the ids of the optional questions in the menu; add your own" },
  about = "actor",
}

peril.event "recast" {
  help = "A pool takes a trait as other dice than its own, written NAME:DICE.",
  fields = {
    actor = entity "whose pool it is",
    name = text "the trait",
    die = die "its own die",
    forms = "the dice that it may be",
  },
  about = "actor",
}

peril.event "roll" {
  help = "A character rolls. Before, hooks may change the hand and what it will yield; the SFX that the roller "
    .. "chose come after them.",
  fields = {
    actor = entity "who rolls",
    reacting = { type = "bool", help = "true if it is a reaction" },
    targets = "whom it is against",
    hand = "the dice, each tagged with its sort: power, specialty, asset and so on",
    complication = text "the name of the complication that it is meant to inflict, if any",
    effects = { type = "int", help = "how many effect dice it keeps for free" },
    steps = { type = "int", help = "how far they step up" },
    opportunity = { type = "int", help = "the highest face that is an opportunity" },
    roll = "the whole roll, for the helpers of heroic:sfx",
  },
  about = "actor",
}

peril.event "pool_ready" {
  help = "A pool is gathered, and SFX may be offered for it. Hooks change nothing else, as it is also emitted "
    .. "to draw up menus.",
  fields = { actor = entity "who rolls", roll = "the roll", offers = OFFERS },
  about = "actor",
}

peril.event "rolled" {
  help = "A character's dice are down, and their 1s are not yet bought.",
  fields = { actor = entity "who rolled", roll = "the roll", offers = OFFERS },
  about = "actor",
}

peril.event "targeted" {
  help = "A character is about to react to an attack. An ally's trait hears it as any_targeted.",
  fields = { actor = entity "who is attacked", roll = "the attack", offers = OFFERS },
  about = "actor",
}

peril.event "reacted" {
  help = "A character's reaction has held or lost, and no effect has landed yet.",
  fields = { actor = entity "who reacted", roll = "the reaction, with held, attack and stake", offers = OFFERS },
  about = "actor",
}

peril.event "invoke" {
  help = "Lists what a character could use between rolls, for use, limit, force and the sheet. Hooks only offer.",
  fields = { actor = entity "whose traits they are", roll = "nothing, as there is no roll", offers = OFFERS },
  about = "actor",
}

peril.event "sfx_allowed" {
  help = "Asks whether an SFX works now. Hooks change nothing but allowed.",
  fields = {
    actor = entity "whose it is",
    trait = "the SFX",
    roll = "the roll that it would join, if any",
    allowed = { type = "bool", help = "false to disable it" },
  },
  about = "actor",
}

peril.event "refresh" {
  help = "A character's stress, trauma or complications may have changed, or they are about to roll.",
  fields = { target = entity "the character" },
  about = "target",
}

peril.event "stress_out" {
  help = "A character's stress has gone past d12.",
  fields = {
    actor = entity "who caused it, if anyone",
    target = entity "who is stressed out",
    track = text "the stress track",
    tags = { type = "list of text", help = "the tags of what caused it" },
    trauma = die "the trauma that it leaves, or nil for none",
  },
  about = { "actor", "target" },
}

peril.event "trauma" {
  help = "A character takes trauma.",
  fields = {
    target = entity "who takes it",
    track = text "its track",
    die = die "its size",
    beyond = { type = "bool", help = "true once it has gone past d12" },
  },
  about = "target",
}

peril.event "ailments" {
  help = "Lists what someone could recover from. Hooks only add to the list.",
  fields = {
    patient = entity "who would recover",
    list = "each with a name, a die, and either resolve(effects, won) to apply the roll, or barred to say why not now",
  },
  about = "patient",
}

peril.event "resource" {
  help = "A character makes a resource.",
  fields = { actor = entity "who makes it", name = text "what it is called", die = die "its size" },
  about = "actor",
}

peril.event "doom_spent" {
  help = "The GM spends dice from the doom pool.",
  fields = { dice = { type = "dice", help = "the dice" }, why = text "what they pay for" },
}

peril.event "board_row" {
  help = "A character's row of the board is drawn.",
  fields = { target = entity "the character", cells = "its cells, by the title of their column" },
  about = "target",
}
