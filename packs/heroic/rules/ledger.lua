-- What the GM's bookkeeping commands share. They are spelt as in the Cortex chat bots, and none takes a turn.

local ledger = {}

---The first question of each: what is to change.
ledger.VERB = {
  id = "change",
  prompt = "What change?",
  gm = true,
  options = { "add", "remove", "stepup", "stepdown", "clear" },
}

return ledger
