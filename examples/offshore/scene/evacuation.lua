-- The crew run along the walkway to the lifeboat farthest from the fire, which is lowered and sails.
local V = require "kit.vector"
local L = require "layout"
local noise = require "kit.noise"
local story = require "scene.story"

local CREW, RUNNING, WALKING, STATION = 12, 4.7, 1.2, L.LIFEBOATS[2]

local function crew(platform)
  local roll, door = noise.dice(3), V(STATION[1], -21.4, L.MAIN)
  for i = 1, CREW do
    local start = V(-5 + 1.8 * i + roll(), L.WALKWAY_Y + (i % 3 - 1) * 0.7, L.MAIN)
    local corner, away = V(door[1] + 1, start[2], L.MAIN), story.ALARM + 1.8 + 0.4 * roll()
    local arrives = away + (start[1] - corner[1]) / RUNNING
    local stroll = i % 3 == 0 and WALKING * 25 or 0  -- Some are on their rounds until the alarm.
    local person = platform:add{name = "Crew " .. i, model = story.model("person", {clip_speed = 0.94 + 0.12 * roll()})}
    person:animate("offset_m", {{5, start - V(stroll, 0, 0)}, {30, start}, {away, start}, {arrives, corner}, {arrives + 0.6, door}})
    person:animate("heading_deg", {{away - 0.3, stroll > 0 and 90 or 100 + 160 * roll()}, {away, 270}, {arrives - 0.2, 270}, {arrives + 0.1, 205}})
    person:animate("model.clip", {{0, "stand"}, {5, stroll > 0 and "walk" or "stand"}, {30, "stand"}, {away, "run"}})
  end
  platform:layer():add{name = "Lifeboat's door", position = story.place(V(door[1], door[2], 0)), visible = false,
                       shape = {ring = {outer_m = 0.6}}}
end

local function falls(platform, boat, heightAt)
  for x = -3.2, 3.3, 6.4 do
    local rope = platform:add{name = "Fall", offset_m = V(boat[1] + x, boat[2], L.DAVIT_HEAD), pitch_deg = -90, model = story.model("rope")}
    rope:animate("scale", story.sampled(story.LOWERING, story.AFLOAT, 0.25, function(t) return V(0.5, L.DAVIT_HEAD - 2.3 - heightAt(t), 0.5) end))
  end
end

local function launch(platform)
  local function heightAt(t) return STATION[3] * (1 - story.eased(t, story.LOWERING, story.AFLOAT)) end
  local function headingAt(t) return 270 - 80 * story.eased(t, story.AFLOAT + 0.5, story.AFLOAT + 6) end
  local where, step = V(STATION[1], STATION[2], 0), 0.25
  platform:add{name = "Lifeboat on its falls", heading_deg = 270, model = story.model("lifeboat")}
      :animate("offset_m", story.sampled(story.LOWERING, story.AFLOAT, step, function(t) return where:raised(heightAt(t)) end))
      :animate("model.glow", {{story.ALARM + 4, 0}, {story.ALARM + 4.2, 1}})
      :animate("visible", {{0, true}, {story.AFLOAT, false}})

  -- Only a node without a parent floats. It heads along its course.
  local boat = platform:layer():add{name = "Lifeboat", position = story.place(where), floats = true, model = story.model("lifeboat"),
                                    sound = story.sound("diesel", {pitch = 1.6, gain = 0.6})}
  boat:animate("visible", {{0, false}, {story.AFLOAT, true}})
  boat:animate("position", story.sampled(story.AFLOAT, story.END + 30, step, function(t)
    local heading = math.rad(headingAt(t))
    where = where + V(math.sin(heading), math.cos(heading), 0) * (5 * step * story.eased(t, story.AFLOAT, story.AFLOAT + 3))
    return story.place(where)
  end))
  boat:add{name = "Lifeboat's spray", offset_m = V(0, 3.8, 0), emitter = {kind = "spray", radius_m = 0.7}}
      :animate("emitter.strength", {{story.AFLOAT - 0.3, 0}, {story.AFLOAT, 2}, {story.AFLOAT + 1, 0.6}})
  story.spot(boat, "Lifeboat's lamp", V(0, -1.4, 4.4), 0, -50, {colour = "#fff4e0", intensity = 260, range_m = 20, outer_deg = 75, glare = false})
  falls(platform, STATION, heightAt)
end

return function(platform)
  crew(platform)
  launch(platform)
  local spare = L.LIFEBOATS[1]
  platform:add{name = "Spare lifeboat", offset_m = spare, heading_deg = 270, model = story.model("lifeboat", {glow = 0})}
  falls(platform, spare, function() return spare[3] end)
  story.spot(platform, "Launch floodlight", V(-27, -27, 36), 330, -75,
             {colour = "#f4f6ff", intensity = 6000, range_m = 60, outer_deg = 42, shadows = true})
end
