-- What the campaign adds to the board and to a hero's sheet.

local unlockables = require "campaign/unlockables"

local function draw_milestones(hero)
  for title, triggers in pairs(hero.milestones) do
    local parts = {}
    for i, award in ipairs(peril.rules.milestone_xp) do
      parts[i] = ("%d XP when %s"):format(award, (triggers[i] or "…"):gsub("^[Ww]hen ", ""):gsub("%.$", ""))
    end
    peril.draw_item("Milestone", ("%s. %s."):format(title, table.concat(parts, "; ")))
  end
  if #hero.closed_milestones > 0 then
    peril.draw_item("Closed", peril.join(hero.closed_milestones))
  end
end

local function draw_unlocked(hero)
  for name, held in pairs(hero.unlocked) do
    peril.draw_item("Unlocked", ("%s, %s"):format(name, unlockables.LASTS[held.lasts]))
  end
end

peril.rule "campaign-display" {
  before = {
    board = function()
      if peril.scene.act > 0 then
        peril.draw_item("Act", peril.scene.act)
      end
    end,
    board_row = function(_, e)
      local who = e.target
      if peril.is(who, "hero") and (who.xp > 0 or next(who.milestones)) then
        e.cells.XP = who.xp
      end
      if who.lost_for_good then
        e.cells.Turn = "lost for good"
      end
    end,
  },
  on = {
    show = function(_, e)
      if peril.is(e.target, "hero") then
        draw_milestones(e.target)
        draw_unlocked(e.target)
      end
    end,
  },
}
