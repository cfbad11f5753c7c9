-- The crane lifts a container off the vessel. The load hangs from a hook, on a rope, from a boom,
-- on a house that turns on the platform.
local V = require "kit.vector"
local L = require "layout"
local GANTRY = require("models.crane").GANTRY
local story = require "scene.story"
local eased = story.eased

local CLEAR = L.WEATHER + 8  -- The load's height as it swings inboard.

local function headingAndReach(point)
  local span = V(point[1] - L.CRANE[1], point[2] - L.CRANE[2], 0)
  return span:angles() % 360, span:length()
end

-- The heading, the boom's pitch, its tip as seen from the house, and the rope's length.
local function poseAt(t)
  local fromHeading, fromReach = headingAndReach(L.PICK_UP)
  local toHeading, toReach = headingAndReach(L.LAYDOWN)
  local reach = fromReach + (toReach - fromReach) * eased(t, story.SLEW, story.SET_DOWN - 6)
  local pitch = math.acos((reach - L.BOOM_FOOT[2]) / L.BOOM_LENGTH)
  local tip = L.BOOM_FOOT + V(0, math.cos(pitch), math.sin(pitch)) * L.BOOM_LENGTH
  local floor = L.VESSEL_DECK + (CLEAR - L.VESSEL_DECK) * eased(t, story.LIFT, story.SLEW + 3)
      + (L.WEATHER - CLEAR) * eased(t, story.SET_DOWN - 5, story.SET_DOWN)
  return {heading = fromHeading + (toHeading - fromHeading) * eased(t, story.SLEW - 2, story.SET_DOWN - 4),
          pitch = math.deg(pitch), tip = tip, rope = L.CRANE[3] + tip[3] - floor - L.SLING}
end

local function follow(item, property, valueOf)
  item:animate(property, story.sampled(story.LIFT, story.SET_DOWN, 0.25, function(t) return valueOf(poseAt(t)) end))
end

return function(platform)
  local house = platform:add{name = "Crane", offset_m = L.CRANE, model = story.model("crane"),
                             sound = story.sound("winch", {reference_m = 22})}
  local boom = house:add{name = "Boom", offset_m = L.BOOM_FOOT, model = story.model("boom")}
  local pendants = house:add{name = "Pendants", offset_m = GANTRY, model = story.model("rope")}
  local tip = boom:add{name = "Boom tip", offset_m = V(0, L.BOOM_LENGTH, 0), hangs = true}
  local rope = tip:add{name = "Rope", pitch_deg = -90, model = story.model("rope")}
  local hook = tip:add{name = "Hook", model = story.model("hook")}
  local load = hook:add{name = "Load", heading_deg = 90 - poseAt(0).heading, model = story.model("load")}

  follow(house, "heading_deg", function(pose) return pose.heading end)
  follow(boom, "pitch_deg", function(pose) return pose.pitch end)
  follow(pendants, "pitch_deg", function(pose) return select(2, (pose.tip - GANTRY):angles()) end)
  follow(pendants, "scale", function(pose) return V(1.5, (pose.tip - GANTRY):length(), 1.5) end)
  follow(rope, "scale", function(pose) return V(1, pose.rope - 1.4, 1) end)
  follow(hook, "offset_m", function(pose) return V(0, 0, -pose.rope) end)
  load:animate("visible", {{0, false}, {story.LIFT, true}})
  house:animate("sound.gain", {{story.LIFT - 1, 0}, {story.LIFT + 1, 0.35}, {story.SET_DOWN - 1, 0.35}, {story.SET_DOWN, 0}})
  house:animate("sound.pitch", {{story.LIFT, 0.6}, {story.LIFT + 6, 1.1}, {story.SLEW + 2, 0.8}})
  story.spot(tip, "Boom floodlight", V(0, -0.8, -1), 0, -90, {colour = "#fff4e0", intensity = 30000, range_m = 70, outer_deg = 22})
end
