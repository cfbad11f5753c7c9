-- The platform, its lights and its flare.
local V = require "kit.vector"
local L = require "layout"
local story = require "scene.story"

-- Colour, candela and range.
local LAMPS = {
  deck = {"#fff1d8", 700, 20}, sodium = {"#ffb458", 900, 20}, walkway = {"#f0f4ff", 220, 12},
  flood = {"#ffe0b0", 1600, 34}, derrick = {"#e8f0ff", 500, 14}, edge = {"#30ff60", 14, 5},
  warning = {"#ff1808", 150, 8}, alarm = {"#ff1404", 0, 14},
}

return function(lamps)
  clock.start(story.EPOCH)
  settings:set{light = "sun", labels = false, place_names = false, time = story.EPOCH}
  local platform = scene.layer("Offshore"):add{name = "Platform", position = story.SITE, model = story.model("platform")}
  platform:animate("model.glow", story.atDusk(0, 1.3))

  for i, lamp in ipairs(lamps) do
    local colour, candela, range = table.unpack(LAMPS[lamp.kind])
    local item = platform:add{name = ("%s light %d"):format(lamp.kind, i), offset_m = lamp.at,
                              lamp = {colour = colour, intensity = candela, range_m = range}}
    if candela > 0 then item:animate("lamp.intensity", story.atDusk(0, candela, (lamp.at[3] - 20) / 45)) end
  end
  for _, corner in ipairs{V(8.4, 14, 4.6), V(11, -9, 1), V(-13, -5, 0.3)} do
    local heading, pitch = (V(0, 0, 4) - corner):angles()
    story.spot(platform, "Helideck floodlight", L.HELIDECK + corner, heading, pitch,
               {colour = "#f4f6ff", intensity = 4000, range_m = 50, outer_deg = 55})
  end

  platform:add{name = "Flare", offset_m = L.FLARE_TIP, emitter = {kind = "fire", radius_m = 1.7, speed_mps = 11, strength = 1.5},
               sound = story.sound("fire", {gain = 0.4, reference_m = 15})}
  platform:add{name = "Flare's light", offset_m = L.FLARE_TIP:raised(4),
               lamp = {colour = "#ff9030", intensity = 9000, range_m = 90, glare = false}}
  platform:add{name = "Turbines", offset_m = V(22, 10, 38), sound = story.sound("diesel", {gain = 0.3, pitch = 2.1, reference_m = 25})}
  return platform
end
