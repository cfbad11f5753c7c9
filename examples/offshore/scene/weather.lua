-- A fair afternoon that turns to a stormy night. Only the sky's clock races.
local story = require "scene.story"

return function(platform)
  environment:set{wind = {from_deg = 245}, sea = {colour = "#0b3850"}, clouds = {seed = 3, size_m = 3200}}
  environment.thunder = story.folder .. "/thunder.wav"
  local function change(property, fair, foul, from, to)
    environment:animate(property, {{from or story.EVENING + 3, fair, "smooth"}, {to or story.NIGHT + 1, foul}})
  end
  environment:animate("sky_shift_s", {{story.EVENING, 0}, {story.EVENING + 2.5, 7800}, {story.EVENING + 6, 10400}, {story.NIGHT, 12200}})
  change("clouds.cover", 0.36, 0.9)
  change("clouds.base_m", 1200, 700)
  change("clouds.thickness_m", 800, 2200)
  change("clouds.absorption", 0.2, 0.5)
  change("sea.clarity_m", 34, 7, story.SURFACING, story.SURFACING + 2)
  change("haze", 1, 2)
  change("exposure_stops", 0, 0.5)
  change("wind.speed_mps", 8, 16)
  change("sea.waves_m", 1.4, 3.4)
  change("rain", 0, 0.55, story.NIGHT - 2)
  change("lightning_per_min", 0, 40, story.NIGHT - 2)

  platform:add{name = "Glow of the clouds", heading_deg = 20, pitch_deg = -40, lamp = {kind = "directional", colour = "#90b0ff"}}
      :animate("lamp.intensity", {{story.EVENING + 6, 0}, {story.NIGHT, 1.5}})

  local function ambience(name, gains)
    return platform:add{name = "Sound of " .. name, sound = story.sound(name, {ambient = true})}:animate("sound.gain", gains)
  end
  ambience("sea", {{story.EVENING, 0.5}, {story.NIGHT, 0.6}})
  ambience("wind", {{story.SURFACING, 0}, {story.SURFACING + 1, 0.07}, {story.EVENING, 0.07}, {story.NIGHT, 0.3}})
  ambience("rain", {{story.NIGHT - 2, 0}, {story.NIGHT + 1, 0.2}})
end
