-- Every model, by the name of its file.
local boats = require "models.boats"
local crane = require "models.crane"

local function platform(m)
  for _, name in ipairs{"jacket", "decks", "process", "derrick", "quarters"} do require("models." .. name)(m) end
end

return {
  platform = platform, helicopter = require "models.helicopter", person = require "models.person",
  vessel = boats.vessel, lifeboat = boats.lifeboat,
  crane = crane.house, boom = crane.boom, rope = crane.rope, hook = crane.hook, load = crane.load,
}
