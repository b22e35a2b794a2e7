peril.question "reward" {
  type = "int",
  prompt = "Spend how many reward dice?",
  help = "Like a bonus die, a reward die can hit but is never a danger.",
  who = "hero",
  optional = true,
  joins = "bonus",
  min = 0,
  max = function(move)
    return move.hero.reward_dice
  end,
  suggest = 0,
}

peril.rule "rewards" {
  text = "Whoever defeats a threat gains a reward die, to spend on any later move.",
  before = {
    move = function(_, move)
      local count = peril.ask("reward", move)
      move.hero.reward_dice = move.hero.reward_dice - count
      move.hand:add(count, peril.rules.reward_die.sides, "reward", "bonus")
    end,
  },
  on = {
    hit = function(_, e)
      if peril.is(e.target, "threat") and e.target.status == "defeated" then
        e.hero.reward_dice = e.hero.reward_dice + 1
      end
    end,
  },
}
