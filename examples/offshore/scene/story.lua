-- Where and when it all happens. Times are in seconds, of the film and of the scene alike.
local story = {
  SITE = {56.55, 3.2, 0, "msl"}, EPOCH = "2025-09-10T15:30Z",
  SURFACING = 5,
  LIFT = 16, SLEW = 31, SET_DOWN = 47,
  TOUCHDOWN = 39,
  EVENING = 41, NIGHT = 51,
  BLAST = 54, ALARM = 55,
  LOWERING = 68, TAKE_OFF = 74, AFLOAT = 76,
  END = 90,
}

-- The position of a point that is measured from the platform.
function story.place(point) return geo.offset(story.SITE, table.unpack(point)) end

function story.model(name, more)
  more = more or {}
  more.file = story.folder .. "/" .. name .. ".glb"
  return more
end

function story.sound(name, more)
  more.file = story.folder .. "/" .. name .. ".wav"
  return more
end

-- Keyframes that follow a function of the time.
function story.sampled(from, to, step, valueAt)
  local keys = {}
  for i = 0, math.ceil((to - from) / step) do
    local t = math.min(to, from + i * step)
    keys[i + 1] = {t, valueAt(t)}
  end
  return keys
end

-- From 0 to 1 between two times, starting from rest and coming to rest.
function story.eased(t, from, to)
  local x = math.max(0, math.min(1, (t - from) / (to - from)))
  return x * x * (3 - 2 * x)
end

-- Keyframes for what is switched on at dusk.
function story.atDusk(off, on, delay)
  local t = story.EVENING + 4 + (delay or 0)
  return {{t, off}, {t + 0.3, on}}
end

function story.spot(parent, name, offset, heading, pitch, lamp)
  lamp.kind, lamp.inner_deg = "spot", lamp.outer_deg * 0.6
  return parent:add{name = name, offset_m = offset, heading_deg = heading, pitch_deg = pitch, lamp = lamp}
      :animate("lamp.intensity", story.atDusk(0, lamp.intensity))
end

return story
