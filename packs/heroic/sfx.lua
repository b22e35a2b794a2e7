-- What an SFX or a Limit written in Lua needs: require "heroic:sfx". The bundled traits use nothing else.
-- Each function is declared, with its annotations, in one of the files below. Most take the trait, `self`, first.

local sfx = {}

for _, topic in ipairs { "declaring", "offering", "paying", "pool", "powers", "harm" } do
  for name, helper in pairs(require("helpers/" .. topic)) do
    sfx[name] = helper
  end
end

return sfx
