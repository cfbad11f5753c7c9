-- The helicopter comes in from the north, lands, waits with its rotors turning, and leaves at night.
local V = require "kit.vector"
local L = require "layout"
local story = require "scene.story"
local eased = story.eased

local HEADING = 172

local function offsetAt(t)
  local toGo, gone = math.max(0, story.TOUCHDOWN - 1.5 - t), math.max(0, t - story.TAKE_OFF - 1.5)
  local out = 42 * (math.sqrt(toGo ^ 2 + 100) - 10)  -- It slows from 42 m/s to a hover.
  local away = 1.3 * gone ^ 2
  local hover = 4 * (1 - eased(t, story.TOUCHDOWN - 3.5, story.TOUCHDOWN)) + 6 * eased(t, story.TAKE_OFF, story.TAKE_OFF + 3.5)
  return L.HELIDECK + V(-0.2 * out - 0.55 * away, out - 0.83 * away, hover + 0.13 * out + 0.2 * away)
end

return function(platform)
  local down, up = story.TOUCHDOWN, story.TAKE_OFF
  local helicopter = platform:add{name = "Helicopter", model = story.model("helicopter"),
                                  sound = story.sound("rotor", {reference_m = 28})}
  helicopter:animate("offset_m", story.sampled(0, story.END + 10, 0.125, offsetAt))
  local smooth = {easing = "smooth"}
  helicopter:animate("heading_deg", {{down - 5, HEADING - 3}, {down - 0.5, HEADING + 25}, {up + 1, HEADING + 25}, {up + 4, 213}}, smooth)
  helicopter:animate("pitch_deg", {{down - 14, -3}, {down - 5, 9}, {down - 0.3, 0}, {up + 1, 0}, {up + 4, -11}}, smooth)
  helicopter:animate("roll_deg", {{down - 7, 0}, {down - 4, 4}, {down - 1, 0}, {up + 2, 0}, {up + 5, 7}, {up + 9, 0}}, smooth)
  helicopter:animate("sound.gain", {{down, 1.8}, {down + 5, 0.4}, {up - 3, 0.4}, {up, 1.8}})
  helicopter:animate("sound.pitch", {{down, 1}, {down + 5, 0.85}, {up - 3, 0.85}, {up, 1.05}})

  story.spot(helicopter, "Helicopter's searchlight", V(0, 5.6, 0.6), 0, -32,
             {colour = "#eef4ff", intensity = 150000, range_m = 200, outer_deg = 11, shadows = true})
      :animate("lamp.intensity", {{up + 1.5, 0}, {up + 1.7, 150000}})
  for side, colour in ipairs{"#ff1808", "#20ff50"} do
    helicopter:add{name = "Navigation light", offset_m = V(4 * side - 6, -0.5, 1), heading_deg = 180 * side - 270,
                   lamp = {kind = "spot", colour = colour, intensity = 40, range_m = 4, inner_deg = 80, outer_deg = 90}}
  end
  platform:add{name = "Landing officer", offset_m = L.HELIDECK + V(6.5, 13, -1.2), heading_deg = 205, model = story.model("person")}
end
