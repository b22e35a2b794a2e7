peril.trait "guarded" {
  text = "It cannot be attacked while {by} stands.",
  kinds = { "target" },
  params = { by = { type = "text", required = true } },
  before = {
    aim = function(self, e)
      local guard = peril.find(self.by)
      if guard and guard.status == "active" then
        e:cancel("%s cannot be attacked while %s stands", self.owner, guard)
      end
    end,
  },
}
