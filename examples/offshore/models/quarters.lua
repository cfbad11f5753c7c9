-- The living quarters, with the helideck and the aerials on top.
local V = require "kit.vector"
local M = require "materials"
local L = require "layout"
local letter = require "kit.lettering"
local noise = require "kit.noise"
local plant = require "kit.plant"
local steel = require "kit.steelwork"

local WEST, EAST, HALF, STOREY, STOREYS = -38, -23, 16, 3.3, 5
local ROOF = L.MAIN + STOREYS * STOREY

-- Windows along a wall that faces back along y.
local function windows(m, roll, width)
  for storey = 0, STOREYS - 1 do
    local z, half = L.MAIN + storey * STOREY + 1.3, storey == STOREYS - 1 and 0.95 or 0.45
    for x = -width / 2 + 1.9, width / 2 - 1.5, 2.25 do
      m:use(M.paint, M.GREY):box(x - half - 0.08, -0.06, z - 0.08, x + half + 0.08, 0, z + 1.08)
      m:use(roll() < 0.62 and M.window or M.glass, 0x243440)
      m:face{V(x - half, -0.08, z), V(x + half, -0.08, z), V(x + half, -0.08, z + 1), V(x - half, -0.08, z + 1)}
    end
  end
end

local function block(m)
  local roll, middle = noise.dice(11), (WEST + EAST) / 2
  m:use(M.cladding, M.WHITE):box(WEST, -HALF, L.MAIN, EAST, HALF, ROOF - 0.7)
  m:use(M.steel, M.ORANGE):box(WEST - 0.1, -HALF - 0.1, ROOF - 0.7, EAST + 0.1, HALF + 0.1, ROOF - 0.05)
  m:use(M.plate, M.GREY):box(WEST, -HALF, ROOF - 0.05, EAST, HALF, ROOF)
  m:use(M.steel, M.GREY):box(WEST - 0.2, -18, L.MAIN - 1.1, -30, HALF + 0.2, L.MAIN - 0.01)
  for y = -15, 15, 7.5 do m:tube(V(WEST + 0.5, y, L.MAIN - 1), V(-29.5, y, L.CELLAR - 0.5), 0.3) end
  for _, wall in ipairs{{V(middle, -HALF, 0), 0, 15}, {V(WEST, 0, 0), 90, 32}, {V(middle, HALF, 0), 180, 15}, {V(EAST, 0, 0), 270, 32}} do
    m:at(wall[1], wall[2], 0, function() windows(m, roll, wall[3]) end)
  end
  steel.railing(m, steel.square(middle, 0, ROOF, 7.5, HALF), true)
  for storey = 1, 3, 2 do
    local z = L.MAIN + storey * STOREY
    steel.balcony(m, steel.square(WEST - 0.75, 0, z, 0.7, HALF))
    for y = -12, 12, 12 do plant.lamp(m, V(WEST - 1.2, y, z + 2.9), "walkway") end
  end
  for y = -8, 8, 16 do plant.lamp(m, V(EAST + 2, y, ROOF - 1), "deck") end
  m:at(V(middle, HALF + 1.4, 0), 0, 0, function() steel.stairTower(m, L.MAIN, ROOF) end)
end

local function aerials(m)
  local frames = {}
  for i = 0, 7 do frames[i + 1] = steel.square(-24.5, 14.3, ROOF + 2.5 * i, 1 - 0.09 * i) end
  steel.lattice(m:use(M.steel, M.RED), frames, 0.08, 0.04)
  m:use(M.paint, M.WHITE):tube(V(-24.5, 14.3, ROOF + 17), V(-24.5, 14.3, ROOF + 23), 0.04)
  for i, axis in ipairs{V(-1, 0, 0), V(0, -1, 0), V(-0.8, -0.6, 0)} do
    m:lathe(V(-24.5, 14.3, ROOF + 6 + 3 * i), axis, {{0, 0.7}, {0.6, 0.85}, {0.9, 1.15}, {0.9, 1.5}, {0, 1.6}}, 14)
  end
  for _, dome in ipairs{V(-29, 14, ROOF), V(-25, -14, ROOF)} do
    m:use(M.paint, M.WHITE):tube(dome, dome:raised(1.6), 0.35)
    m:ball(dome:raised(2.6), 1.3)
  end
  for y = -8, 6, 4.5 do m:use(M.cladding, M.SILVER):box(-27, y, ROOF, -24, y + 3, ROOF + 1.8) end
end

-- Marked as CAP 437 describes: a white edge, a yellow circle to land in, and an H.
local function helideck(m)
  local function outline(radius, z) return steel.polygon(V(0, 0, z), radius, 8) end
  local function band(inner, outer)
    for i = 1, #inner do m:face{inner[i], outer[i], outer[i % #inner + 1], inner[i % #inner + 1]} end
  end
  m:use(M.plate, 0x3f7258):prism(outline(12.4, -0.1), outline(12.4, 0))
  m:use(M.steel, M.SILVER):prism(outline(12.2, -0.7), outline(12.5, -0.1))
  m:use(M.plate, M.WHITE)
  band(outline(11.7, 0.015), outline(12.05, 0.015))
  m:use(M.plate, 0xffd020)
  band(steel.polygon(V(0, 0, 0.015), 5.5, 40), steel.polygon(V(0, 0, 0.015), 6.5, 40))
  m:at(V(0, 0, 0.015), 90, 0, function()
    letter(m:use(M.plate, M.WHITE), "H", 3.6)
    m:at(V(0, 8.4, 0), 0, 0, function() letter(m, "TELLURION A", 1.1) end)
    m:at(V(0, -9.6, 0), 0, 0, function() letter(m, "22", 0.9) end)
  end)
  m:use(M.paint, 0x8c7c58)  -- The landing net.
  for i = -4.5, 4.5, 0.5 do
    m:bar(V(i, -4.5, 0.03), V(i, 4.5, 0.03), 0.025)
    m:bar(V(-4.5, i, 0.03), V(4.5, i, 0.03), 0.025)
  end

  local inner, outer = outline(12.5, -0.35), outline(14.1, -0.05)
  for i = 1, 8 do
    local a, b, c, d = inner[i], inner[i % 8 + 1], outer[i], outer[i % 8 + 1]
    m:use(M.paint, M.SILVER)  -- The safety net.
    for k = 0, 23 do m:tube(a:toward(b, k / 24), c:toward(d, k / 24), k % 6 == 0 and 0.05 or 0.015) end
    for k = 1, 4 do m:tube(a:toward(c, k / 4), b:toward(d, k / 4), k == 4 and 0.05 or 0.015) end
    for k = 0, 1 do plant.lamp(m, a:toward(b, k / 2):raised(0.62), "edge") end
  end

  local drop = ROOF - L.HELIDECK[3]
  steel.lattice(m:use(M.steel, M.WHITE), {steel.square(5, 0, drop, 5.5, 8), steel.square(3, 0, -0.7, 7, 8)}, 0.25, 0.16, true)
  for y = -8, 8, 4 do
    local reach = math.abs(y) > 5 and 8 or 11
    steel.girder(m, V(-reach, y, -0.7), V(reach, y, -0.7), 0.7)
    m:tube(V(-reach + 0.5, y, -1.2), V(WEST - L.HELIDECK[1], y, drop - 0.5), 0.2)
  end
  steel.balcony(m, steel.square(7, 13.2, -1.2, 1.6, 1))
  steel.stairs(m, V(1, 13.2, drop), V(5.4, 13.2, -1.2))
  m:use(M.paint, M.SILVER):tube(V(8.4, 14, -1.2), V(8.4, 14, 4.5), 0.05)  -- The windsock.
  m:use(M.cloth, M.ORANGE):tube(V(8.4, 14, 4.3), V(10.4, 14.8, 4), 0.35, 0.14)
end

return function(m)
  block(m)
  aerials(m)
  m:at(L.HELIDECK, 0, 0, function() helideck(m) end)
end
