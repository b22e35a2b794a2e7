local ledger = require "rules/ledger"

peril.command "pp" {
  help = "Gives or takes plot points.",
  example = "pp add nell 2",
  usage = "pp add|remove|clear HERO [COUNT]",
  questions = {
    ledger.VERB,
    { id = "who", type = "entity", kinds = "hero", fallen = true, gm = true, prompt = "Whose?" },
    { id = "count", type = "int", min = 0, optional = true, suggest = 1, gm = true, prompt = "How many?" },
  },
  run = function()
    local verb, hero = peril.ask "change", peril.ask "who"
    local count = verb ~= "clear" and peril.ask "count"
    if verb == "clear" then
      hero.pp = 0
    elseif verb == "add" or verb == "stepup" then
      hero.pp = hero.pp + count
    elseif count > hero.pp then
      peril.refuse("%s has %d PP, so cannot lose %d", hero, hero.pp, count)
    else
      hero.pp = hero.pp - count
    end
  end,
}
