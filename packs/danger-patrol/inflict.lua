-- What the shared events mean in Danger Patrol. Stress on a hero is threat dice,
-- and a complication is an entity on the board whose `hero` field says who has it.

local rules = peril.rules

-- A second hero's Fever is "Fever 2" on the board, but a trait knows both as Fever.
local function name_of(complication)
  return complication.inflicted_as or complication.name
end

local function find(hero, name)
  for _, complication in ipairs(peril.where("complication", "hero", hero)) do
    if peril.same(name_of(complication), name) then
      return complication
    end
  end
end

local function worsen(_, e)
  local complication = find(e.target, e.name)
  if complication and complication.threat_dice < rules.inflicted_dice_max then
    complication.threat_dice = complication.threat_dice + 1
  end
end

local function inflict(self, e)
  local target = e.target
  if target.status ~= "active" then
    return
  elseif e.effect == "complication" and find(target, e.name) then
    worsen(self, e)
  elseif e.effect == "complication" then
    local fields = { name = e.name, inflicted_as = e.name, hero = target, threat_dice = rules.inflicted_dice }
    peril.add("complication", fields)
  elseif peril.is(target, "hazard") then
    peril.emit("stress", { actor = e.actor, target = target, dice = e.die, track = e.effect, tags = e.tags or {} })
  elseif peril.is(target, "hero") then
    target.threat_dice = target.threat_dice + (rules.threat_dice_by_effect[tostring(e.die)] or 0)
  else
    peril.tell("%s cannot take stress", target)
  end
end

local function cure(_, e)
  local complication = find(e.target, e.name)
  if complication then
    complication.status = "defeated"
  end
end

local function list_complications(_, e)
  local names = {}
  for i, complication in ipairs(peril.where("complication", "hero", e.target)) do
    names[i] = name_of(complication)
  end
  e.names = names
end

peril.rule "inflict" {
  default = { inflict = inflict, worsen = worsen, cure = cure, list_complications = list_complications },
}
