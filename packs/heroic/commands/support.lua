local against_doom = require "rules/against-doom"
local harm = require "rules/harm"
local points = require "rules/points"

peril.question "lasting" {
  type = "bool",
  prompt = "Pay to keep the asset through the next scene?",
  help = "Where the setting asset_lasts is roll, an asset lasts one roll unless a plot point is paid for it.",
  who = "actor",
  check = function(lasting, side)
    return lasting and points.lack(side.actor, "a lasting asset") or nil
  end,
  suggest = false,
}

local function settle_how_long(side, ally, key)
  if peril.ask("lasting", side) then
    points.pay(side.actor, "a lasting asset")
    ally.asset_lasts[key] = "next-scene"
  else
    ally.asset_lasts[key] = ally.asset_lasts[key] or "roll"
  end
end

peril.command "support" {
  main = true,
  help = "Gives an ally an asset, by a roll against the doom pool. The asset may carry tags.",
  example = 'support gus nell name="Broken Dam" with=water',
  player = "who",
  questions = against_doom.questions(
    "who",
    { id = "ally", type = "entity", kinds = "character", prompt = "Who gets the asset?", who = "actor" },
    "pool",
    {
      id = "name",
      prompt = "What is the asset called?",
      who = "actor",
      suggest = function(side)
        return "Help from " .. side.actor.name
      end,
    },
    "with"
  ),
  run = against_doom.as_turn(function(side)
    local ally, name = peril.ask("ally", side), peril.ask("name", side)
    local effects = against_doom.roll(side, "supports " .. ally.name)
    for _, effect in ipairs(effects) do
      harm.asset(ally, name, effect.die, effect.beyond, side.declared)
    end
    if #effects > 0 and peril.rules.asset_lasts == "roll" then
      settle_how_long(side, ally, harm.key(ally.assets, name))
    end
  end, "support"),
}
