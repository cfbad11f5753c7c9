-- A twin-engined transport helicopter, 17 m long, with its wheels on z = 0.
local V = require "kit.vector"
local M = require "materials"
local letter = require "kit.lettering"

local GLASS = 0x16222c

local livery = M.livery({back = -11, length = 17.5, top = 4, height = 4}, 0.22, 0, function(y, z)
  if y > 3.3 and z > 1.55 + math.max(0, y - 4.6) * 0.18 and z < 2.5 and math.abs(y + 0.5 * z - 5.35) > 0.06 then return GLASS end
  if y > -2.6 and y < 2.9 and ((y + 2.6) % 0.92 - 0.46) ^ 4 + (z - 1.9) ^ 4 < 0.27 ^ 4 then return GLASS end
  if y > 5.85 then return M.BLACK end
  local waist = 1.25 + math.max(0, -2.5 - y) * 0.42
  return z < waist and M.RED or z < waist + 0.07 and M.WHITE or z < waist + 0.22 and 0x1c3468 or M.WHITE
end)

local function rotor(m, blades, radius, chord)
  m:use(M.paint, M.DARK):capsule(V(0, 0, -0.05), V(0, 0, 0.05), chord, chord / 3)
  for blade = 1, blades do
    m:at(V(0, 0, 0), 360 * blade / blades, 2, function()
      m:use(M.paint, M.DARK):tube(V(0, 0, 0), V(0, radius * 0.15, 0), chord / 6)
      m:box(-chord / 2, radius * 0.13, -0.02, chord / 2, radius * 0.94, 0.02)
      m:use(M.paint, M.YELLOW):box(-chord / 2, radius * 0.94, -0.02, chord / 2, radius, 0.02)
    end)
  end
  m:use(M.blur, M.DARK):lathe(V(0, 0, 0), V(0, 0, 1), {{radius, radius * 0.04}, {chord, 0.05}}, 32)
end

local function wheel(m, x, y)
  m:use(M.paint, M.SILVER):tube(V(x, y, 0.3), V(x, y, 0.9), 0.07)
  for side = -0.17, 0.18, 0.34 do m:use(M.cloth, M.BLACK):capsule(V(x + side - 0.04, y, 0.3), V(x + side + 0.04, y, 0.3), 0.3, 0.07) end
end

return function(m)
  m:use(livery):loft({
    {-10.3, 0.02, 2.3, 2.4}, {-10, 0.18, 2.1, 2.6}, {-7, 0.34, 1.85, 2.7}, {-5.4, 0.55, 1.55, 2.75, 2.4},
    {-4.2, 0.92, 0.95, 2.78, 3}, {-3, 1.1, 0.6, 2.8, 3.6}, {-2.5, 1.12, 0.55, 2.8, 3.8}, {2.6, 1.12, 0.55, 2.8, 3.8},
    {3.3, 1.1, 0.55, 2.76, 3.5}, {4.1, 1.02, 0.58, 2.58, 3}, {4.7, 0.9, 0.62, 2.2, 2.7}, {5.2, 0.76, 0.68, 1.76, 2.5},
    {5.7, 0.54, 0.78, 1.54, 2.2}, {6.05, 0.28, 0.92, 1.35}, {6.17, 0.01, 1.1, 1.14},
  }, 28)
  m:use(M.gloss, M.WHITE):loft({{-4.8, 0.02, 2.7, 2.75}, {-3.2, 0.5, 2.5, 3.3, 3}, {-1, 0.72, 2.5, 3.65, 3}, {1, 0.7, 2.5, 3.65, 3},
                                {2.4, 0.5, 2.5, 3.25, 3}, {3.3, 0.02, 2.65, 2.7}}, 16)
  for side = -1, 1, 2 do
    m:use(M.gloss, M.WHITE):capsule(V(side * 0.75, -1.6, 3.08), V(side * 0.75, 0.9, 3.08), 0.38)
    m:use(M.paint, M.BLACK):drum(V(side * 0.75, 1, 3.08), V(side * 0.75, 1.27, 3.08), 0.24)
    m:use(M.paint, M.DARK):drum(V(side * 0.8, -1.6, 3.1), V(side * 1.1, -2.4, 3.15), 0.25)
    m:at(V(side * 1.35, 0, 0), 0, 0, function()
      m:use(M.gloss, M.RED):loft({{-3.2, 0.02, 0.95, 1}, {-2.4, 0.45, 0.6, 1.3, 3}, {-0.2, 0.52, 0.55, 1.38, 3}, {0.6, 0.35, 0.65, 1.2}, {1, 0.02, 0.9, 0.95}}, 14)
    end)
    wheel(m, side * 1.45, -1.8)
    m:at(V(side * 0.5, -6.3, 2.25), -86 * side, 90, function() letter(m:use(M.paint), "G-TLRN", 0.3) end)
  end
  wheel(m, 0, 4)
  local function fin(y, z, chord) return {V(0, y, z), V(0.14, y + chord * 0.65, z), V(0, y + chord, z), V(-0.14, y + chord * 0.65, z)} end
  m:use(M.gloss, M.RED):prism(fin(-10.2, 2.4, 1.6), fin(-11.3, 4.6, 0.9))
  m:box(-2.4, -10.5, 3.3, 0, -9.7, 3.38)
  m:use(M.paint, M.SILVER):tube(V(0, 0, 3.5), V(0, 0, 4.2), 0.16)
  m:use(M.lens.warning, M.RED):ball(V(0, -10.8, 4.7), 0.1)

  m:part("rotor", "body", V(0, 0, 4.2))
  rotor(m, 5, 8.1, 0.5)
  m:part("tail rotor", "body", V(0.35, -10.7, 4.1))
  m:at(V(0, 0, 0), -90, 90, function() rotor(m, 4, 1.6, 0.22) end)
  -- Slower than life, so that at 24 frames a second the blades are seen to go forwards.
  m:clip("fly", 0.53, {rotor = {V(0, 0, 1), function(share) return 360 * share end},
                       ["tail rotor"] = {V(1, 0, 0), function(share) return 1080 * share end}})
end
