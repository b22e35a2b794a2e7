-- What the game's commands share: require "rules".

local rules = {}

---The heroes who have yet to act in this round.
---@return peril.Entity[]
function rules.waiting()
  return peril.where("hero", "acted", false)
end

---Refuses a command once the scene has ended.
function rules.require_playing()
  if peril.scene.outcome ~= "playing" then
    peril.refuse "the scene is over; start another with scene NAME"
  end
end

---Takes a hero's turn, with `act` between its start and its end.
---@param hero peril.Entity
---@param act fun()
function rules.take_turn(hero, act)
  rules.require_playing()
  hero.acted = true
  if peril.emit("turn_start", { actor = hero }) then
    act()
  end
  peril.emit("turn_end", { actor = hero })
end

---Which faces count as hits, for a roll and for its odds.
---@return peril.Score[]
function rules.scores()
  return { { counter = "hits", from = peril.rules.hit_face } }
end

---Gives a hero harm, which may take them out.
---@param hero peril.Entity
---@param amount integer
function rules.harm(hero, amount)
  hero.harm = hero.harm + amount
  if hero.harm >= peril.rules.most_harm then
    hero.status = "out"
  end
end

-- Any command can ask this, to learn whose turn it uses.
peril.question "who" {
  type = "entity",
  kinds = "hero",
  prompt = "Who acts?",
  unless = { acted = "has already acted in this round" },
}

return rules
