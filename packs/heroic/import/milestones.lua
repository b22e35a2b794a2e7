-- Writing a sheet's milestones. Any more than a hero may have at once are kept as words.

local text = require "hazards:import/text"

local function triggers_of(milestone)
  local triggers, missing = {}, { not milestone.title and "title" or nil }
  for i, xp in ipairs { 1, 3, 10 } do
    local trigger = (milestone.triggers[xp] or ""):gsub("^[Ww]hen ", ""):gsub("%.$", "")
    triggers[i] = trigger ~= "" and trigger or "(not given)"
    table.insert(missing, trigger == "" and xp .. " XP trigger" or nil)
  end
  return triggers, missing
end

---@param draft import.Draft
---@param sheet import.Sheet
---@return table
return function(draft, sheet)
  local milestones, unique = {}, text.uniquely "%s %s"
  for i, milestone in ipairs(sheet.milestones) do
    local title = unique(milestone.title or "Milestone")
    local triggers, missing = triggers_of(milestone)
    if i > peril.rules.milestones_held then
      table.insert(draft.about, ("a spare milestone, %s: %s"):format(title, table.concat(triggers, " / ")))
      table.insert(draft.kept, ('the milestone %s, in "about", as a hero has no room for it'):format(title))
    elseif #missing > 0 then
      local why = ("the %s of %s"):format(peril.join(missing, "and"), milestone.title or "a milestone")
      milestones[title] = draft.page:placeholder(triggers, why)
    else
      milestones[title] = triggers
    end
  end
  return milestones
end
