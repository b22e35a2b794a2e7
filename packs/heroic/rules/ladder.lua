-- The ends of the ladder of dice, which are a d4 and a d12 unless the setting says otherwise.

local ladder = {}

---@return peril.Dice
function ladder.bottom()
  return peril.rules.ladder:lowest()
end

---@return peril.Dice
function ladder.top()
  return peril.rules.ladder:highest()
end

---The die on the ladder with so many sides, or nil.
---@param sides? number
---@return peril.Dice?
function ladder.die(sides)
  for _, die in ipairs(peril.rules.ladder:list()) do
    if die.sides == sides then
      return die
    end
  end
end

return ladder
