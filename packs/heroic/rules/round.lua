-- The round and the outcome.

local function judge(_, e)
  if #peril.in_play("villain", "hazard") == 0 and #peril.all("villain", "hazard") > 0 then
    e.outcome, e.reason = "won", "No hazard or villain is left."
  elseif peril.count "hero" == 0 and peril.count("hero", true) > 0 then
    e.outcome, e.reason = "lost", "Every hero is out."
  end
end

peril.rule "rounds" {
  default = {
    judge = judge,
    round_start = function()
      for _, who in ipairs(peril.all "combatant") do
        who.acted = false
      end
    end,
  },
}
