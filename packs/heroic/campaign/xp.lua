-- Experience points: earning and spending them, and the GM's bookkeeping.

local xp = {}

---@param hero peril.Entity
---@param amount integer
---@param why string
function xp.earn(hero, amount, why)
  peril.because("%s", why)
  hero.xp = hero.xp + amount
  peril.because()
end

---Why a hero cannot pay a price, or nil if they can.
---@param hero peril.Entity
---@param price integer
---@param what string
---@return string?
function xp.lack(hero, price, what)
  if hero.xp < price then
    return ("%s has %d XP, and %s costs %d"):format(hero, hero.xp, what, price)
  end
end

---Pays a price, or refuses the command.
---@param hero peril.Entity
---@param price integer
---@param what string
function xp.spend(hero, price, what)
  local lack = xp.lack(hero, price, what)
  if lack then
    peril.refuse("%s", lack)
  end
  xp.earn(hero, -price, what)
end

peril.command "xp" {
  help = "Gives or takes XP.",
  example = "xp add nell 2",
  usage = "xp add|remove|clear HERO [COUNT]",
  questions = {
    { id = "change", prompt = "What change?", gm = true, options = { "add", "remove", "clear" } },
    { id = "who", type = "entity", kinds = "hero", fallen = true, gm = true, prompt = "Whose?" },
    { id = "count", type = "int", min = 0, optional = true, suggest = 1, gm = true, prompt = "How many?" },
  },
  run = function()
    local change, hero = peril.ask "change", peril.ask "who"
    local count = change == "clear" and hero.xp or peril.ask "count"
    if change ~= "add" and count > hero.xp then
      peril.refuse("%s has %d XP, so cannot lose %d", hero, hero.xp, count)
    end
    hero.xp = hero.xp + (change == "add" and count or -count)
  end,
}

return xp
