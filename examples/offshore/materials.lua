-- Most textures are pale, and take their colour from the vertices. `metres` is a texture's width.
local noise = require "kit.noise"
local png = require "kit.png"
local ramp = noise.ramp

local M = {
  YELLOW = 0xf0b818, ORANGE = 0xf25a10, RED = 0xc02418, BLUE = 0x24508c, GREEN = 0x3c7458,
  WHITE = 0xf0efe8, SILVER = 0xc4c8ca, GREY = 0x939a9e, DARK = 0x3c4044, BLACK = 0x202022,
}

local blotch, speck, grain = noise.field(1, 5, 4), noise.field(2, 23, 19), noise.field(3, 90, 90)
local runs, drips = noise.field(4, 56, 3), noise.field(5, 17, 2)

-- Paint that is `rust` of the way to being rust.
local function rusted(shade, rust) return shade * (1 - 0.42 * rust), shade * (1 - 0.66 * rust), shade * (1 - 0.8 * rust) end

local function streaks(u, v) return ramp(runs(u, v) * 0.55 + drips(u, v) * 0.45, 0.6, 0.95) end

M.paint = {roughness = 0.55}
M.gloss = {roughness = 0.2}
M.cloth = {roughness = 0.9}
M.glass = {roughness = 0.08, metallic = 0.3}
M.blur = {roughness = 0.9, opacity = 0.12, doubleSided = true}
M.window = {roughness = 0.1, emission = {1, 0.72, 0.38}}
M.screen = {roughness = 0.1, emission = {0.1, 0.2, 0.22}}
M.lens = {
  deck = {roughness = 0.3, emission = {1, 0.95, 0.8}},
  edge = {roughness = 0.3, emission = {0.1, 1, 0.3}},
  warning = {roughness = 0.3, emission = {1, 0.05, 0.02}},
}
M.lens.alarm = M.lens.warning

M.steel = {metres = 7, roughness = 0.6, colours = png.painted(256, 256, function(u, v)
  local wide = blotch(u, v)
  local scab = ramp(speck(u, v) * 0.45 + wide * 0.3 + grain(u, v) * 0.25, 0.72, 0.8)
  return rusted(0.88 + 0.12 * wide, math.max(streaks(u, v) * 0.9, scab))
end)}

M.cladding = {
  metres = 6, roughness = 0.5,
  colours = png.painted(256, 256, function(u, v)
    local fall = v * 2 % 1  -- Rust runs down from the seams between sheets.
    local shade = (fall < 0.012 and 0.7 or 0.93) + 0.04 * math.cos(32 * math.pi * u) + 0.03 * blotch(u, v)
    return rusted(shade, streaks(u, v) * (1 - fall) * 0.9)
  end),
  normals = png.embossed(128, function(u) return 0.006 * ramp(math.cos(32 * math.pi * u), -0.6, 0.6) end),
}

M.plate = {
  metres = 6, roughness = 0.55,
  colours = png.painted(256, 256, function(u, v)
    local weld = (u * 2 % 1 < 0.01 or v * 3 % 1 < 0.014) and 0.8 or 1
    local wide, small = blotch(u, v), speck(u, v)
    return rusted(weld * (0.78 + 0.12 * wide + 0.05 * small + 0.05 * grain(u, v)), 0.4 * ramp(wide + small * 0.4, 0.95, 1.3))
  end),
  normals = png.embossed(64, function(u, v) return 0.008 * blotch(u, v) end),
}

M.grating = {metres = 1, roughness = 0.5, colours = png.painted(64, 64, function(u, v)
  local shade = (u * 16 % 1 < 0.5 or v * 8 % 1 < 0.25) and 0.62 or 0.2
  return shade, shade, shade
end)}

M.growth = {
  metres = 4, roughness = 0.8,
  colours = png.painted(128, 128, function(u, v)
    local weed, shell = speck(u, v), ramp(grain(u, v), 0.7, 0.9) * 0.35
    return 0.22 + 0.3 * blotch(u, v) + shell, 0.26 + 0.22 * weed + shell, 0.14 + 0.1 * weed + shell
  end),
  normals = png.embossed(128, function(u, v) return 0.025 * speck(u, v) end),
}

M.hazard = {metres = 0.8, roughness = 0.6, colours = png.painted(32, 32, function(u, v)
  if (u + v) % 1 < 0.5 then return 0.92, 0.72, 0.08 end
  return 0.1, 0.1, 0.1
end)}

M.planks = {metres = 4, roughness = 0.7, colours = png.painted(128, 128, function(u, v)
  local shade = (u * 16 % 1 < 0.12 and 0.5 or 0.75) + 0.2 * drips(u * 16 // 1 / 16, v) + 0.1 * runs(u, v)
  return 0.55 * shade, 0.46 * shade, 0.36 * shade
end)}

-- A picture of a body from its side, where `colourAt(y, z)` gives a colour such as 0xffcc00.
function M.livery(side, roughness, wear, colourAt)
  return {side = side, roughness = roughness, colours = png.painted(384, 128, function(u, v)
    local colour = colourAt(side.back + u * side.length, side.top - v * side.height)
    local r, g, b = rusted(1 / 255, wear > 0 and wear * streaks(u * 3, v) or 0)
    return r * (colour >> 16), g * (colour >> 8 & 255), b * (colour & 255)
  end)}
end

return M
