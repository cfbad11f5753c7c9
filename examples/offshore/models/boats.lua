-- The supply vessel and the lifeboat, with their waterlines on z = 0.
local V = require "kit.vector"
local M = require "materials"
local L = require "layout"
local letter = require "kit.lettering"
local plant = require "kit.plant"
local steel = require "kit.steelwork"

local boats = {}
local DECK, FORECASTLE = L.VESSEL_DECK, 7.4

-- y, half beam at the waterline and at the deck, the deck's height, and how far the deck leans ahead.
local STATIONS = {
  {-33, 6.4, 7.2, DECK, -0.5}, {-29, 7.4, 7.5, DECK, 0}, {6, 7.5, 7.5, DECK, 0}, {10, 7.4, 7.5, FORECASTLE, 0},
  {17, 6.6, 7.4, FORECASTLE, 0.5}, {23, 4.6, 6.5, FORECASTLE + 0.2, 1.5}, {27, 2.7, 4.8, FORECASTLE + 0.5, 2.8},
  {29.5, 1.2, 2.7, FORECASTLE + 0.8, 3.8}, {31, 0.05, 0.1, FORECASTLE + 1, 4.2},
}

local function hull(m)
  m:use(M.livery({back = -35, length = 72, top = 10, height = 15}, 0.4, 0.8, function(y, z)
    if z < 0.5 then return 0x702820 end
    if y > 14 and y < 27 and (y % 2.2 - 1.1) ^ 2 + (z - 4.6) ^ 2 < 0.09 then return M.BLACK end
    return z > 6.6 and M.WHITE or 0x1c4888
  end))
  local rings, decks = {}, {}
  for i, station in ipairs(STATIONS) do
    local y, low, high, z, rake = table.unpack(station)
    local side = {V(low * 0.7, y, -4), V(low, y, -1.5), V(low, y, 0.6), V((2 * low + high) / 3, y + rake * 0.4, z * 0.6),
                  V(high, y + rake, z + 0.9), V(high, y + rake, z + 1), V(high * 0.97, y + rake, z + 1), V(high * 0.97, y + rake, z - 0.3)}
    rings[i] = {}
    for k, point in ipairs(side) do rings[i][k], rings[i][17 - k] = point, V(-point[1], point[2], point[3]) end
    decks[i] = V(high * 0.98, y + rake, z)
  end
  m:skin(rings)
  m:face{rings[1][1], rings[1][3], decks[1], V(-decks[1][1], decks[1][2], DECK), rings[1][14], rings[1][16]}
  for i = 1, #decks - 1 do
    local a, b = decks[i], decks[i + 1]
    m:use(M.plate, M.GREEN):face{V(-a[1], a[2], a[3]), a, b, V(-b[1], b[2], b[3])}
  end
  m:use(M.planks):box(-5.6, -32, DECK, 5.6, 6, DECK + 0.04)
  for side = -1, 1, 2 do
    m:use(M.steel, M.WHITE):tube(V(side * 6, -31, DECK + 2.4), V(side * 6, 8, DECK + 2.4), 0.2)
    for y = -31, 6, 2.6 do m:bar(V(side * 6, y, DECK), V(side * 6, y, DECK + 2.4), 0.25) end
    for y = -27, 4, 5 do plant.ring(m:use(M.cloth, M.BLACK), V(side * 7.7, y, 2.2), V(1, 0, 0), 0.55, 0.24) end
    m:at(V(side * 7.56, 12.5, 5.6), -90 * side, 90, function() letter(m:use(M.paint), "SKUA", 0.9) end)
  end
end

local function house(m)
  local function tier(half, back, front, z)
    return {V(-half, back, z), V(half, back, z), V(half, front - 2.5, z), V(half * 0.5, front, z), V(-half * 0.5, front, z), V(-half, front - 2.5, z)}
  end
  local bridge = FORECASTLE + 5.4
  m:use(M.steel, M.WHITE):box(-6.8, 6, DECK, 6.8, 11, FORECASTLE)
  for level = 0, 1 do
    local z, half, front = FORECASTLE + 2.7 * level, 5.8 - 0.6 * level, 23 - level
    m:use(M.steel, M.WHITE):prism(tier(half, 9, front, z), tier(half, 9, front - 0.4, z + 2.7))
    for y = 11, 18, 1.8 do m:use(M.window, 0x243440):box(-half - 0.03, y, z + 1.3, half + 0.03, y + 0.7, z + 2) end
    for x = -3.9, 3.5, 2.4 do m:box(x, 8.96, z + 1.3, x + 0.7, 9.1, z + 2) end
    steel.railing(m, tier(half + 0.9, 7.6, front + 0.6, z + 2.7), true, M.WHITE)
    m:prism(tier(half + 0.9, 7.6, front + 0.6, z + 2.55), tier(half + 0.9, 7.6, front + 0.6, z + 2.69))
  end
  local sill, eaves = tier(5, 11, 20.5, bridge + 1), tier(5.4, 10.5, 21.1, bridge + 2.5)
  m:use(M.steel, M.WHITE):prism(tier(5, 11, 20.5, bridge), sill)
  for i = 1, 6 do
    for k = 0, 3 do m:bar(sill[i]:toward(sill[i % 6 + 1], k / 4), eaves[i]:toward(eaves[i % 6 + 1], k / 4), 0.16) end
  end
  m:use(M.screen, 0x182430):prism(sill, eaves, true)
  m:use(M.steel, M.ORANGE):prism(tier(5.7, 10.2, 21.4, bridge + 2.5), tier(5.5, 10.4, 21.2, bridge + 3))
  local top = bridge + 3
  steel.lattice(m:use(M.paint, M.WHITE), {steel.square(0, 15, top, 0.8), steel.square(0, 14.8, top + 3, 0.5), steel.square(0, 14.6, top + 6.5, 0.15)}, 0.08, 0.05)
  m:box(-1.6, 15.6, top + 3.1, 1.6, 15.85, top + 3.3)
  m:tube(V(-2.4, 14.7, top + 4.8), V(2.4, 14.7, top + 4.8), 0.05)
  m:use(M.lens.deck):ball(V(0, 14.6, top + 6.7), 0.16)
  for side = -1, 1, 2 do
    m:use(M.paint, M.WHITE):ball(V(side * 3.2, 13, top + 0.9), 0.75)
    m:use(M.steel, M.BLUE):box(side * 4.2, 6.6, FORECASTLE, side * 6, 9.2, bridge + 0.8)
    for y = 7.3, 8.6, 1.1 do m:use(M.paint, M.BLACK):drum(V(side * 5.1, y, bridge), V(side * 5.1, y - 0.3, bridge + 2.4), 0.28) end
    m:use(M.steel, M.DARK):drum(V(side * 0.8, 27, FORECASTLE + 1.1), V(side * 2.2, 27, FORECASTLE + 1.1), 0.6)
  end
end

function boats.vessel(m)
  hull(m)
  house(m)
  for i, colour in ipairs{M.RED, M.WHITE, M.BLUE, M.GREEN, M.GREY} do
    m:at(V(i % 3 * 3.6 - 3.6, 2 - i // 3 * 7, DECK), 0, 0, function() plant.container(m, i == 3 and 3 or 6, colour) end)
  end
  m:use(M.steel, 0x6a4a38)
  for i = 0, 5 do m:drum(V(-5 + 0.45 * i, -30, DECK + 0.25), V(-5 + 0.45 * i, -19, DECK + 0.25), 0.2) end
  for y = -28, -23, 4.5 do m:use(M.steel, M.SILVER):capsule(V(3.8, y - 1, DECK + 1.1), V(3.8, y + 1, DECK + 1.1), 1.05, 0.5) end
end

-- Totally enclosed, 9 m long.
function boats.lifeboat(m)
  local livery = M.livery({back = -4.6, length = 9.2, top = 2.4, height = 3.3}, 0.3, 0.15, function(y, z)
    if math.abs(y) < 0.55 and z > 0.95 and z < 1.85 then return (math.abs(y) > 0.5 or z < 1 or z > 1.8) and M.DARK or 0xff7428 end
    if math.abs(y) < 2.7 and ((y + 0.55) % 1.1 - 0.55) ^ 4 + 4 * (z - 1.5) ^ 4 < 0.19 ^ 4 then return 0x16222c end
    return math.abs(z - 1.05) < 0.04 and y % 0.8 < 0.4 and M.WHITE or M.ORANGE
  end)
  local rings, gunwale = {}, {}
  for i, section in ipairs{  -- y, half beam, keel and roof.
    {-4.4, 0.02, 0.7, 0.8}, {-4.38, 1.1, 0.1, 1.5}, {-4.3, 1.15, 0, 1.65}, {-3.5, 1.45, -0.6, 2.05}, {-1.5, 1.6, -0.8, 2.15},
    {1, 1.6, -0.8, 2.15}, {2.6, 1.3, -0.8, 2.05}, {3.6, 0.8, -0.6, 1.6}, {4.2, 0.35, 0, 1.1}, {4.5, 0.02, 0.6, 0.85},
  } do
    local y, half, keel, roof = table.unpack(section)
    rings[i] = {}
    for k, point in ipairs{{0.05, -1}, {0.6, -0.75}, {0.9, -0.4}, {1, 0}, {0.94, 0.05}, {0.86, 0.68}, {0.8, 0.78}, {0.55, 0.94}, {0.2, 1}} do
      local x, z = half * point[1], 0.75 + point[2] * (point[2] < 0 and 0.75 - keel or roof - 0.75)
      rings[i][k], rings[i][19 - k] = V(x, y, z), V(-x, y, z)
    end
    gunwale[i], gunwale[21 - i] = rings[i][4], rings[i][15]
  end
  m:use(livery):skin(rings)
  for i = 1, #gunwale - 1 do m:use(M.cloth, M.BLACK):capsule(gunwale[i], gunwale[i + 1], 0.07) end
  local function turret(half, z) return steel.square(0, -2.3, z, half, half + 0.15) end
  m:use(M.gloss, M.ORANGE):prism(turret(0.68, 1.9), turret(0.62, 2.35))
  m:prism(turret(0.58, 2.7), turret(0.45, 2.85))
  for i = 1, 4 do m:bar(turret(0.6, 2.35)[i], turret(0.54, 2.7)[i], 0.09) end
  m:use(M.window, 0x16222c):prism(turret(0.6, 2.35), turret(0.54, 2.7), true)
  m:use(M.lens.deck):ball(V(0, -2.3, 3), 0.08)
  for side = -1, 1, 2 do
    plant.pipe(m:use(M.paint, M.SILVER), {V(side * 0.8, -1.2, 2), V(side * 0.8, -1.2, 2.35), V(side * 0.7, 2.2, 2.3), V(side * 0.7, 2.2, 1.9)}, 0.025)
    m:use(M.paint, M.DARK):bar(V(0, side * 3.2, 1.8), V(0, side * 3.2, 2.4), 0.14)
  end
  plant.ring(m, V(0, -4, -0.35), V(0, 1, 0), 0.35, 0.06)
end

return boats
