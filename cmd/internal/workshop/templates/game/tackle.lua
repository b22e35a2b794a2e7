-- The heroes' one move.

local rules = require "rules"

-- An event lets traits and house rules change what happens.
peril.event "hit" {
  help = "A hero's hits land on a target.",
  fields = { actor = "the hero", target = "what they tackled", hits = { type = "int", help = "how many" } },
  about = { "actor", "target" },
}

local function weaken(e)
  e.target.strength = math.max(0, e.target.strength - e.hits)
  if e.target.strength == 0 then
    e.target.status = "defeated"
  end
end

peril.command "tackle" {
  help = "Rolls a hero's skill against a target. Each hit weakens it, and no hits mean 1 harm.",
  example = "tackle ash rubble",
  player = "who", -- the player of the hero that "who" names may give this command
  questions = {
    "who",
    { id = "target", type = "entity", kinds = "target", prompt = "What do they tackle?" },
  },
  run = function()
    local hero, target = peril.ask "who", peril.ask "target"
    rules.take_turn(hero, function()
      local hand = peril.hand():add(hero.skill, "skill"):roll(hero, "tackles %s", target)
      local hits = hand:tally(rules.scores(), "hits")
      peril.because("hits: %d", hits)
      if hits == 0 then
        rules.harm(hero, 1)
      else
        peril.emit("hit", { actor = hero, target = target, hits = hits }, weaken)
      end
    end)
  end,
}
