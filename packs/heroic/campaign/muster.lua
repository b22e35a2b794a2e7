-- A party for a scene that has none.

peril.question "heroes" {
  prompt = "The scene needs heroes. Where do they come from?",
  options = { { "ready", "ready-made" }, { "random", "ready-made, drawn by lot" }, { "guided", "your own, on paper" } },
  suggest = "ready",
}

peril.question "players" { type = "int", prompt = "How many heroes?", min = 1, max = 8, suggest = 3 }

-- Once every ready hero is here, they come round again.
local function ready_heroes()
  local ready, here, absent = peril.rules.ready_heroes, {}, {}
  for i, hero in ipairs(peril.all "hero") do
    here[i] = hero.from and hero.from:match "[^:]*$" or ""
  end
  for _, id in ipairs(ready) do
    absent[#absent + 1] = not peril.contains(here, id) and id or nil
  end
  return #absent > 0 and absent or { ready[#here % #ready + 1] }
end

-- A house rule, such as other affiliations, may not allow a ready hero's sheet. They then come with it on paper.
local function add_ready(id)
  if not pcall(peril.add, id) then
    local hero = peril.add "hero"
    peril.tell("%s does not fit this game's rules, so %s comes instead, with a sheet on paper", peril.title(id), hero)
  end
end

peril.rule "muster" {
  default = {
    muster = function(_, e)
      local how = #peril.rules.ready_heroes > 0 and peril.ask "heroes" or "guided"
      for _ = 1, e.count or peril.ask "players" do
        if how == "guided" then
          peril.run("add hero", true)
        else
          add_ready(how == "random" and peril.pick(ready_heroes()) or ready_heroes()[1])
        end
      end
    end,
  },
}
