-- The tutorial's tips that depend on how a move went. Each move gets the first
-- that fits and has not been given.

local patrol = require "patrol"

local function word(name)
  return name:lower():match "%S+$"
end

local LESSONS = {
  {
    id = "dice",
    tip = function()
      return "Each 4 or more is a hit, and each 1 to 3 a danger. So more danger dice mean more hits, and more trouble."
    end,
  },
  {
    id = "one-line",
    tip = function(move)
      return move.target and ("A move also fits on one line: attack %s %s %s %s danger=2. Tab completes each word.")
        :format(word(move.hero.name), word(move.target.name), move.style, move.role)
    end,
  },
  {
    id = "next",
    tip = function()
      return #patrol.waiting() == 0 and "Everyone has acted. Type next, and the threats have their turn."
    end,
  },
  {
    id = "leftovers",
    tip = function(move)
      local target = move.target
      return target and peril.is(target, "threat") and target.bonus_dice > 0
        and ("Hits that do not defeat a threat stay on it, as bonus dice for the next attacker. Gang up on %s.")
          :format(target)
    end,
  },
  {
    id = "threat-dice",
    tip = function(move)
      return move.hero.threat_dice > 0
        and "Threat dice must join that hero's next move, and they mostly roll danger. Six danger puts a hero out. "
          .. "The recover command spends an action to shed them."
    end,
  },
  {
    id = "bonus",
    tip = function()
      return "Bonus dice can hit but never hurt. Add your own with bonus=2, or a friend's with helpers=NAME."
    end,
  },
}

peril.trait "coach" {
  text = "Teaches the game as it is played.",
  on = {
    move = function(self, move)
      for _, lesson in ipairs(LESSONS) do
        local tip = not self.memory[lesson.id] and lesson.tip(move)
        if tip then
          self.memory[lesson.id] = true
          return peril.tip(tip)
        end
      end
    end,
  },
}
