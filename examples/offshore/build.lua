-- Makes the offshore incident: its models, its sounds and offshore.tellurion.
--   tellurion script build.lua FOLDER
local folder = assert(arg[1], "Name an existing folder to write into.")
local Model, glb = require "kit.model", require "kit.glb"

local function write(name, bytes)
  local file <close> = assert(io.open(folder .. "/" .. name, "wb"))
  assert(file:write(bytes))
  assert(file:flush())
end

local lamps
for name, build in pairs(require "models") do
  local model = Model.new()
  build(model)
  write(name .. ".glb", glb(model))
  if name == "platform" then lamps = model.lamps end
end
for name, record in pairs(require "sounds") do write(name .. ".wav", record()) end

require("scene.story").folder = folder
local platform = require("scene.platform")(lamps)
for _, part in ipairs{"weather", "crane", "vessel", "helicopter", "fire", "evacuation", "film"} do
  require("scene." .. part)(platform)
end
scene.attach(arg.folder .. "/scene/events.lua")
scene.save(folder .. "/offshore.tellurion")
