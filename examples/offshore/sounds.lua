-- Every sound, by the name of its file. Each tone makes whole cycles in its loop.
local noise = require "kit.noise"
local wav = require "kit.wav"
local lowPass, bandPass, sin, exp, TURN = wav.lowPass, wav.bandPass, math.sin, math.exp, 2 * math.pi

local sounds = {}

-- `make` gets a source of chance, and gives a function of the time and of white noise.
local function define(name, seconds, loops, make)
  sounds[name] = function()
    local roll = noise.dice(#name + seconds)
    local sampleAt = make(roll)
    return wav.recorded(seconds, loops, function(t) return sampleAt(t, 2 * roll() - 1) end)
  end
end

define("sea", 9, true, function()
  local swell, wash = lowPass(160), lowPass(1400)
  return function(t, white)
    local wave = (0.5 + 0.35 * sin(TURN * t / 4.5) + 0.15 * sin(TURN * t / 3 + 1)) ^ 2
    return swell(white) * (0.5 + wave) + wash(white) * (0.08 + 0.7 * wave)
  end
end)

define("wind", 7, true, function()
  local howl, buffet = bandPass(0.12), lowPass(90)
  return function(t, white)
    local gust = 0.55 + 0.3 * sin(TURN * t / 7) + 0.15 * sin(TURN * t * 3 / 7)
    return (1.6 * howl(white, 260 + 420 * gust) + buffet(white)) * gust
  end
end)

define("rain", 3, true, function(roll)
  local ring, patter = bandPass(0.5), lowPass(3000)
  return function(_, white) return 0.3 * patter(white) + ring(roll() < 0.006 and 3 * white or 0, 2200) end
end)

define("rotor", 2, true, function()
  local slap, rush = lowPass(240), lowPass(1800)
  return function(t, white)
    local pulse = exp(-7 * (t * 19 % 1))
    return pulse * (1.6 * slap(white) + 1.2 * sin(TURN * 76 * t)) + 0.14 * rush(white)
        + 0.035 * sin(TURN * 2310 * t) + 0.05 * sin(TURN * 665 * t)
  end
end)

define("diesel", 2, true, function()
  local knock = lowPass(320)
  return function(t, white)
    return (0.7 * knock(white) + sin(TURN * 72 * t)) * exp(-3 * (t * 12 % 1)) + 0.45 * sin(TURN * 48 * t) + 0.15 * sin(TURN * 144 * t)
  end
end)

define("winch", 2, true, function()
  local grind = bandPass(0.3)
  return function(t, white)
    local phase = TURN * 185 * t + 0.8 * sin(TURN * 3 * t)
    return 0.5 * sin(phase) + 0.3 * sin(2 * phase) + 0.2 * sin(5 * phase) + grind(white, 900) * (0.6 + 0.4 * sin(TURN * 9 * t))
  end
end)

define("fire", 4, true, function(roll)
  local roar, crackle = lowPass(110), 0
  return function(t, white)
    crackle = roll() < 0.0009 and 3 * roll() ^ 2 or crackle * 0.985
    return roar(white) * (1 + 0.3 * sin(TURN * 2.25 * t) * sin(TURN * 0.75 * t)) + white * (crackle + 0.05)
  end
end)

-- A rising whoop, from 400 to 1,000 Hz each second.
define("alarm", 1, true, function()
  return function(t)
    t = t % 1
    local phase = TURN * (400 * t + 300 * t * t)
    return (sin(phase) + 0.35 * sin(3 * phase) + 0.12 * sin(5 * phase)) * noise.ramp(t, 0, 0.02) * noise.ramp(t, 0.85, 0.8)
  end
end)

define("thunder", 6, false, function()
  local crack, deep, deeper, rolls = lowPass(900), lowPass(140), lowPass(140), noise.field(9, 40, 1)
  return function(t, white)
    return (crack(white) * exp(-5 * t) + 0.3 * deeper(deep(white)) * (0.3 + rolls(t / 6, 0)) * (1 - t / 6) ^ 2) * noise.ramp(t, 0, 0.03)
  end
end)

define("blast", 4, false, function()
  local crack, boom = lowPass(1500), lowPass(70)
  return function(t, white)
    return 1.5 * crack(white) * exp(-7 * t) + 1.6 * boom(white) * (1 - t / 4) ^ 4 + 2 * sin(TURN * 30 * (1 - exp(-2.5 * t))) * exp(-3 * t)
  end
end)

return sounds
