-- The shots. The scene's clock runs on through the cuts, so the viewer's timeline is the film's.
local V = require "kit.vector"
local story = require "scene.story"

local function view(eye, target, fov)
  local heading, pitch = (target - eye):angles()
  return {at = story.place(eye), heading = heading % 360, pitch = pitch, fov = fov}
end

local cut = 0

-- Each key is {eye, target, field of view}, and they are evenly spaced up to the time `ends`.
local function shot(name, ends, ...)
  local keys, count = {}, select("#", ...)
  for i, key in ipairs{...} do keys[i] = {(ends - cut) * (i - 1) / (count - 1), view(table.unpack(key))} end
  film.add{name = name, keys = keys, eased = false}
  cut = ends
end

return function()
  shot("Under water", 8,
       {V(-44, -30, -11), V(-20, -10, -12), 70}, {V(-47, -35, -3.5), V(-18, -8, -3), 70}, {V(-51, -42, 5), V(-12, -6, 24), 70})
  shot("The platform", 15, {V(-118, -150, 14), V(6, 0, 43), 58}, {V(-84, -152, 22), V(8, 0, 43), 58})
  shot("The lift", 22, {V(-31, -66, 6), V(6, -42, 9), 62}, {V(-27, -69, 8), V(4, -40, 15), 62})
  shot("Up the side", 28, {V(-20, -72, 19), V(4, -34, 21), 60}, {V(-18, -72, 40), V(4, -32, 37), 60})
  shot("Inbound", 33, {V(-68, 196, 80), V(-48, 100, 66), 55}, {V(-66, 72, 64), V(-26, 0, 50), 55})
  shot("Landing", story.EVENING, {V(-58, -24, 53), V(-38, 14, 58), 60}, {V(-57, -21, 53.5), V(-35, 0, 53), 60}, {V(-56, -18, 54), V(-34, -2, 52), 58})
  shot("Nightfall", 52, {V(110, -180, 20), V(12, 0, 40), 62}, {V(50, -192, 19), V(12, 0, 40), 62}, {V(-14, -184, 18), V(14, 0, 41), 62})
  shot("The blast", 58, {V(72, -92, 42), V(10, -6, 46), 62}, {V(62, -94, 41), V(10, -6, 47), 62})
  shot("The crew run", 63, {V(-5, -24.2, 29.8), V(14, -16, 30), 72}, {V(-11, -23.8, 29.8), V(8, -16, 29.8), 72})
  shot("Lowering", 73,
       {V(-42, -40, 34), V(-18, -19, 30), 62}, {V(-45, -43, 30), V(-21, -19, 27), 62}, {V(-48, -48, 14), V(-22, -19, 12), 62})
  shot("The helicopter leaves", 79, {V(-70, -8, 54), V(-30, -3, 53), 60}, {V(-72, -4, 54), V(-34, -10, 58), 62})
  shot("Away", story.END,
       {V(-50, -50, 4.5), V(-24, -18, 8), 68}, {V(-54, -78, 4.5), V(-16, -16, 16), 74}, {V(-58, -112, 5), V(-4, -6, 31), 82})
  camera.set(view(V(-100, -150, 24), V(8, 0, 43), 58))
end
