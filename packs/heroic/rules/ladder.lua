-- The ends of the ladder of dice, which are a d4 and a d12 unless the setting says otherwise.

local rules = peril.rules

local ladder = {}

---@return peril.Dice
function ladder.bottom()
  return rules.ladder:lowest()
end

---@return peril.Dice
function ladder.top()
  return rules.ladder:highest()
end

---The die on the ladder with so many sides, or nil.
---@param sides? number
---@return peril.Dice?
function ladder.die(sides)
  for _, die in ipairs(rules.ladder:list()) do
    if die.sides == sides then
      return die
    end
  end
end

return ladder
