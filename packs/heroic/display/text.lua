-- How the board and the sheet write things.

local text = {}

---Named dice as a list: "physical d8, mental d6".
---@param ... table<string, peril.Dice>
---@return string
function text.named(...)
  local parts = {}
  for _, dice in ipairs { ... } do
    for name, die in pairs(dice) do
      table.insert(parts, name .. " " .. die)
    end
  end
  return peril.join(parts)
end

---The dice that are saved for someone's next roll.
---@param who peril.Entity a character
---@return string[]
function text.saved(who)
  local parts = { who.stored_stunt and ("stored stunt %s"):format(who.stored_stunt) or nil }
  if peril.is(who, "hero") and who.seized then
    table.insert(parts, "seized " .. who.seized)
  end
  return parts
end

return text
