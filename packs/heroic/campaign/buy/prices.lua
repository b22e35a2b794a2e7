local unlockables = require "campaign/unlockables"

local PURCHASES = {
  { "pp", "buy pp HERO [COUNT]", "a plot point" },
  { "distinction", "buy distinction HERO OLD NEW", "replace a distinction" },
  { "affiliations", "buy affiliations HERO ONE OTHER", "swap two affiliations" },
  { "limit", "buy limit HERO TRAIT [SET]", "add or replace a Limit" },
  { "sfx", "buy sfx HERO TRAIT [SET]", "add an SFX" },
  { "limit-removal", "buy off HERO LIMIT", "remove one of a set's Limits" },
  { "specialty", "buy specialty HERO NAME", "a new specialty" },
  { "rank", "buy specialty HERO NAME", "a specialty's next rank" },
  { "power", "buy power HERO NAME [SET]", "a new power" },
}

-- Dice that cost the same to step up share a row.
local function add_power_rows(rows)
  local sizes, prices = {}, {}
  for size, price in pairs(peril.rules.power_xp) do
    if not sizes[price] then
      sizes[price] = {}
      table.insert(prices, price)
    end
    table.insert(sizes[price], size)
  end
  for _, price in ipairs(prices) do
    table.insert(rows, { price, ("step up a %s power"):format(peril.join(sizes[price], "or")), "buy power HERO NAME" })
  end
end

peril.command "buy" {
  help = "Lists what XP buys.",
  example = "buy",
  looks = true,
  player = true,
  run = function()
    local rows = {}
    for _, purchase in ipairs(PURCHASES) do
      local key, line, what = unpack(purchase)
      if peril.rules.xp_prices[key] then
        table.insert(rows, { peril.rules.xp_prices[key], what, line })
      end
    end
    add_power_rows(rows)
    table.sort(rows, function(a, b)
      return a[1] < b[1]
    end)
    peril.draw_table({ "XP", "Buys", "Type" }, rows)
    for name, unlockable in pairs(peril.rules.unlockables) do
      peril.draw_item("Unlock " .. name, unlockables.describe(unlockable))
    end
  end,
}
