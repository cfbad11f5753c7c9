-- A separator on the weather deck bursts and burns.
local V = require "kit.vector"
local L = require "layout"
local noise = require "kit.noise"
local story = require "scene.story"

return function(platform)
  local t = story.BLAST
  local function emitter(name, offset, properties, strengths)
    return platform:add{name = name, offset_m = L.FIRE + offset, emitter = properties}:animate("emitter.strength", strengths)
  end
  emitter("Fireball", V(0, 0, 1), {kind = "fire", radius_m = 7, speed_mps = 20}, {{t, 0}, {t + 0.05, 4}, {t + 0.5, 2}, {t + 0.9, 0}})
      .sound = story.sound("blast", {start_s = t, loops = false, gain = 2, reference_m = 90})
  emitter("Fire", V(0, 0, 0), {kind = "fire", radius_m = 5.5, speed_mps = 13}, {{t, 0}, {t + 0.4, 1.4}})
      .sound = story.sound("fire", {start_s = t, reference_m = 40})
  emitter("Fire below", V(1, -4.5, -8.5), {kind = "fire", radius_m = 2.2}, {{t + 6, 0}, {t + 9, 1}})
  emitter("Smoke", V(1, 0, 7), {kind = "smoke", radius_m = 6, speed_mps = 13, life_s = 14, colour = "#504a46"}, {{t, 0}, {t + 0.5, 1.5}})

  local roll = noise.dice(5)
  local flicker = story.sampled(t + 1.5, story.END + 30, 0.12, function() return 9000 + 5000 * roll() end)
  table.insert(flicker, 1, {t + 0.1, 120000})
  table.insert(flicker, 1, {t, 0})
  platform:add{name = "Firelight", offset_m = L.FIRE + V(0, -7, 8),
               lamp = {colour = "#ff8838", range_m = 170, glare = false}}:animate("lamp.intensity", flicker)
  platform:add{name = "Alarm", offset_m = V(-10, -18, L.MAIN + 4),
               sound = story.sound("alarm", {start_s = story.ALARM, gain = 0.16, reference_m = 35})}
end
