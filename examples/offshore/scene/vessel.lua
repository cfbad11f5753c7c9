-- The supply vessel lies under the crane, then stands off, and lights the lifeboat's way.
local V = require "kit.vector"
local L = require "layout"
local story = require "scene.story"

local LOAD = V(0, -16, L.VESSEL_DECK + L.SLING)

return function(platform)
  local berth, leaves = L.PICK_UP - V(LOAD[2], 0, 0), story.SLEW - 2
  local station = V(82, -66, 0)
  local course = (station - berth):angles()  -- It is added to a moving item's heading.
  local vessel = platform:layer():add{name = "Vessel", position = story.place(berth), floats = true,
                                      model = story.model("vessel"), sound = story.sound("diesel", {gain = 0.7, reference_m = 25})}
  vessel:animate("position", {{leaves, story.place(berth), "smooth"}, {story.LOWERING, story.place(station)}})
  vessel:animate("heading_deg", {{leaves, 90 - course, "smooth"}, {story.NIGHT, 0, "smooth"}, {story.AFLOAT + 3, 215 - course}})
  vessel:animate("model.glow", story.atDusk(0, 1.3))
  vessel:add{name = "Load on deck", offset_m = LOAD, model = story.model("load")}:animate("visible", {{0, true}, {story.LIFT, false}})
  for _, hand in ipairs{{-3, -20.5, 30}, {3.2, -13, 250}} do
    vessel:add{name = "Deckhand", offset_m = V(hand[1], hand[2], L.VESSEL_DECK + 0.04), heading_deg = hand[3], model = story.model("person")}
  end
  vessel:add{name = "Bow spray", offset_m = V(0, 31.5, 0), emitter = {kind = "spray", radius_m = 2}}
      :animate("emitter.strength", {{story.EVENING, 0}, {story.NIGHT, 1}})

  story.spot(vessel, "Deck floodlight", V(0, 9, 16.5), 180, -35, {colour = "#fff0d8", intensity = 7000, range_m = 60, outer_deg = 50})
  story.spot(vessel, "Mast floodlight", V(0, 22, 23), 180, -75, {colour = "#fff0d8", intensity = 2500, range_m = 36, outer_deg = 65})
  story.spot(vessel, "Vessel's searchlight", V(2, 19, 16.6), 0, -7, {colour = "#e8f0ff", intensity = 400000, range_m = 220, outer_deg = 7})
      :animate("heading_deg", {{story.NIGHT, 175, "smooth"}, {story.AFLOAT + 3, 77, "smooth"}, {story.END, 56}})
end
