local unlockables = require "campaign/unlockables"

peril.command "end act" {
  help = "Ends a story's last act, so that scenes stand alone again. Any other act ends when the next one begins.",
  example = "end act",
  run = function()
    if peril.scene.act == 0 then
      peril.refuse "no act is being played; begin act starts one"
    end
    peril.tell("Act %d ends.", peril.scene.act)
    peril.because "the end of the act"
    unlockables.end_act()
    peril.scene.act = 0
  end,
}
