-- The total-and-effect roll: 1s are set aside, two dice make the total, and of
-- the others only the size counts.

local ask = peril.ask

local rules = peril.rules

local roll = { SET_ASIDE = 1 }

local D4 = peril.dice "d4"

---A rolled hand, as its roller chose to read it.
---@class hazards.Reading
---@field total integer
---@field kept peril.HandDie[] the dice in the total
---@field spare peril.HandDie[] the other usable dice, largest first
---@field effect_first? boolean the roller chose the best effect

---The best total or, with `effect_first`, the best effect die.
---@param hand peril.Hand
---@param effect_first? boolean
---@param count? integer how many dice make the total, if not the setting total_dice
---@return hazards.Reading
function roll.best(hand, effect_first, count)
  local total, kept, spare = hand:best(count or rules.total_dice, roll.SET_ASIDE, effect_first)
  return { total = total, kept = kept, spare = spare, effect_first = effect_first or nil }
end

---The largest spare die or, with none, a d4.
---@param reading hazards.Reading
---@return peril.Dice
function roll.effect(reading)
  return reading.spare[1] and reading.spare[1].die or D4
end

-- Each word is a face, a size, or both as in "d8=5". Among dice that fit, the
-- smallest goes into the total if the face is given, and else the highest face.
local function by_hand(hand, words, count)
  local _, _, spare = hand:best(0, roll.SET_ASIDE)
  local reading = { total = 0, kept = {}, spare = spare }
  local wanted = math.min(count or rules.total_dice, #spare)
  if #words ~= wanted then
    peril.refuse("keep: name %d of the dice (%s), or best-total or best-effect", wanted, peril.join(spare))
  end
  for _, word in ipairs(words) do
    word = word:lower()
    local found
    for i, d in ipairs(spare) do
      local fits = word == tostring(d.face) or word == tostring(d) or word == tostring(d.die)
      if fits and (not found or d.face >= spare[found].face) then
        found = i
      end
    end
    if not found then
      peril.refuse("keep: %s is not among the dice that are left to total (%s)", word, peril.join(spare))
    end
    reading.total = reading.total + spare[found].face
    table.insert(reading.kept, table.remove(spare, found))
  end
  return reading
end

---@param reading hazards.Reading
---@return string
function roll.summary(reading)
  return ("total %d, effect %s"):format(reading.total, roll.effect(reading))
end

peril.question "keep" {
  type = "list of text",
  prompt = "Which dice make the total?",
  brief = "Choose the dice for the total",
  help = "Take the best total or the best effect die, or name the dice for the total by face (7,5) or by size (d8,d6).",
  who = "actor",
  optional = true,
  open = true,
  options = function(about)
    return {
      { "best-total", roll.summary(roll.best(about.hand, false, about.keeps)) },
      { "best-effect", roll.summary(roll.best(about.hand, true, about.keeps)) },
    }
  end,
  form = function(word)
    if word ~= "best-total" and word ~= "best-effect" and not word:find "^[dD]?%d+=?%d*$" then
      return word .. " is not best-total, best-effect, a face or a die"
    end
  end,
  suggest = { "best-total" },
}

---Reads a rolled hand as the answer to `keep` says.
---@param about { actor: peril.Entity, hand: peril.Hand, keeps: integer? } `keeps` replaces the setting total_dice
---@param addressed? boolean only `WHO.keep=` answers for this roller
---@return hazards.Reading
function roll.read(about, addressed)
  local words, hand, count = ask("keep", about, addressed), about.hand, about.keeps
  local word = not words[2] and words[1]
  if word == "best-total" or word == "best-effect" then
    return roll.best(hand, word == "best-effect", count)
  end
  return by_hand(hand, words, count)
end

return roll
