-- The trait of any slot whose key names no other: an SFX or a Limit built from phrases, or one that is only words.

local play = require "one-offs/play"
local read = require "one-offs/read"
local sfx = require "sfx"

local function phrases(help)
  return { type = "list of text", help = help }
end

-- A Limit holds even while its set is shut down.
local function works(self, roll)
  return self.field == "limits" or sfx.works(self, roll)
end

---@return heroic.Use
local function use_of(self, roll, blow, die)
  return { trait = self, owner = self.owner, stage = read.STAGE[self.when], roll = roll, blow = blow, die = die }
end

local function use_in_roll(self, roll)
  return use_of(self, roll, roll.attack, roll.stake and roll.stake[1])
end

local function offer(self, e, use)
  local made = play.offer(use)
  if made then
    sfx.offer(self, e, made)
  end
end

local function remind(self, e)
  sfx.offer(self, e, { reminder = true, text = self.text, run = function() end })
end

local function at(when, question)
  return function(self, e)
    play.choose_among(self, question, function(slot)
      if slot.when == when and works(slot) and (when ~= "own turn" or slot.forced) then
        local use = when == "about to suffer" and use_of(slot, nil, e, e.die) or use_of(slot)
        use.event = e
        return use
      end
    end)
  end
end

peril.question "earns" {
  type = "bool",
  prompt = "Does it earn a plot point?",
  help = "Peril does not enforce a Limit that is only words, so the table says.",
  gm = true,
  suggest = true,
}

local function offer_between_rolls(self, e)
  if not self.when and self.field == "limits" then
    sfx.offer(self, e, { reminder = true, earns = true, text = self.text, run = function(_, forced)
      if not forced and peril.ask "earns" then
        sfx.earn(self)
      end
    end })
  elseif not self.when and works(self) then
    remind(self, e)
  elseif (self.when == "any time" or self.when == "own turn" and not self.forced and not self.owner.acted)
    and works(self) then
    offer(self, e, use_of(self))
  end
end

local suffer = at("about to suffer", "resist")

peril.trait "one-off" {
  help = "An SFX or a Limit of the sheet's own, built from phrases or kept as words.",
  text = function(self)
    return self.when and read.sentence(self) or ""
  end,
  kinds = sfx.CHARACTERS,
  fallback = { "text", "when", "gain", "restrict" },
  params = {
    set = sfx.SET,
    when = { type = "text", options = read.WHEN, help = "When it can be used. With none, it is only words." },
    ["if"] = phrases "What must all hold.",
    cost = phrases "What is paid first.",
    gain = phrases "What it does.",
    after = phrases "What is paid once its roll is judged.",
    restrict = phrases "What it forbids.",
    forced = { default = false, help = "Whether it happens without being chosen." },
    ends = sfx.ends("opportunity", "transition"),
  },
  check = function(self)
    return sfx.check_set(self) or read.problem(self)
  end,
  before = {
    pool_ready = function(self, e)
      if not self.when then
        return self.field ~= "limits" and sfx.joins(self, e.roll) and remind(self, e)
      elseif sfx.is(e.roll, self.when) and sfx.joins(self, e.roll) then
        offer(self, e, use_in_roll(self, e.roll))
      end
    end,
    rolled = function(self, e)
      if self.when == "rolled" and sfx.joins(self, e.roll) then
        offer(self, e, use_in_roll(self, e.roll))
      end
    end,
    reacted = function(self, e)
      if self.when == "held" and e.roll.held and works(self, e.roll) then
        offer(self, e, use_in_roll(self, e.roll))
      end
    end,
    any_targeted = function(self, e)
      local owner, attack = self.owner, e.roll
      local is_ally = e.actor ~= owner and peril.is(e.actor, "hero") == peril.is(owner, "hero")
      if self.when == "ally attacked" and is_ally and attack.actor ~= owner and works(self) then
        offer(self, e, use_of(self, nil, attack, attack.dice[1]))
      end
    end,
    sfx_allowed = function(self, e)
      local applies = #self.restrict > 0 and (self.when == "pool" or e.roll and sfx.is(e.roll, self.when))
      if applies and play.disables(e.roll and use_in_roll(self, e.roll) or use_of(self), e.trait) then
        e.allowed = false
      end
    end,
    inflict = function(self, e)
      if e.target == self.owner then
        suffer(self, e)
      end
    end,
    invoke = offer_between_rolls,
    resource = at("resource made", "improve"),
  },
  on = {
    turn_start = at("own turn", "now"),
    scene_start = at("scene start", "now"),
    add = at("scene start", "now"),
    scene_end = at("scene end", "now"),
  },
}
