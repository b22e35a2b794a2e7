local hazard = require "hazard"

peril.question "order" {
  type = "list of die",
  ladder = true,
  prompt = function(e)
    return ("In what order does %s take %s?"):format(e.target, e.dice)
  end,
  help = "Each stress die removes the largest die that is no larger. Any that you leave out follow, smallest first.",
  who = "actor",
  suggest = function(e)
    local dice = e.dice:list()
    table.sort(dice)
    return dice
  end,
}

local function after_stress(pool, stress)
  for _, die in ipairs(pool:list()) do
    if die <= stress then
      return pool:remove(die)
    end
  end
  return pool:step_down "lowest"
end

local function order_matters(e)
  local dice, largest_first, smallest_first = e.dice, e.target.pool, e.target.pool
  if dice:highest() == dice:lowest() then
    return false
  end
  for i = 1, #dice do
    largest_first = after_stress(largest_first, dice[i])
    smallest_first = after_stress(smallest_first, dice[#dice + 1 - i])
  end
  return #dice > 2 or largest_first ~= smallest_first
end

local function in_order(e)
  local left = e.dice
  if #left == 1 then
    return { left }
  end
  local order = order_matters(e) and peril.ask("order", e) or {}
  for _, die in ipairs(order) do
    if not peril.contains(left:list(), die) then
      peril.refuse("order: the stress dice are %s, which leaves no %s", e.dice, die)
    end
    left = left:remove(die)
  end
  for i = #left, 1, -1 do
    table.insert(order, left[i])
  end
  return order
end

peril.trait "stress" {
  text = "Each stress die removes the largest die in its pool that is no larger, or else steps down the smallest. "
    .. "Losing its last die defeats it.",
  kinds = { "hazard" },
  on = {
    stress = function(self, e)
      for _, die in ipairs(in_order(e)) do
        if self.owner.status == "active" then
          peril.because("%s %s", self.name, die)
          hazard.set_pool(self.owner, after_stress(self.owner.pool, die))
        end
      end
    end,
  },
}
