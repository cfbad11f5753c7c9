-- The plant that fills the decks: separators, pipe racks, turbines, stores and the flare.
local V = require "kit.vector"
local M = require "materials"
local L = require "layout"
local noise = require "kit.noise"
local plant = require "kit.plant"
local steel = require "kit.steelwork"

local PIPES = {M.SILVER, M.YELLOW, M.WHITE, M.GREEN, M.SILVER, 0x8a5c40, M.RED, M.GREY}

-- Pipes along x, which turn down to the floor one by one.
local function rack(m, roll, y, floor, z, west, east)
  m:use(M.steel, M.GREY)
  for x = west + 2, east, 5 do
    m:bar(V(x, y - 1.7, z - 0.35), V(x, y + 1.7, z - 0.35), 0.2)
    for side = -1.7, 1.8, 3.4 do m:bar(V(x, y + side, floor), V(x, y + side, z), 0.2) end
  end
  for i = 0, 5 do
    local lane, radius = y - 1.4 + 0.56 * i, 0.09 + 0.13 * roll()
    local from, to, out = west + roll() * (east - west) * 0.3, east - roll() * (east - west) * 0.3, (i - 2.5) * 0.9
    plant.pipe(m:use(M.steel, PIPES[1 + math.floor(roll() * #PIPES)]),
               {V(from, lane, floor), V(from, lane, z), V(to, lane, z), V(to, lane, z - 1.6),
                V(to, lane + out + (out < 0 and -1 or 1), z - 1.6), V(to, lane + out + (out < 0 and -1 or 1), floor)}, radius)
    if radius > 0.15 then plant.valve(m, V(from + 3, lane, z), radius) end
  end
end

-- A clad room, with doors and louvres in its long sides.
local function room(m, x0, y0, x1, y1, floor, height, colour)
  m:use(M.cladding, colour):box(x0, y0, floor, x1, y1, floor + height)
  m:use(M.plate, M.GREY):box(x0 - 0.1, y0 - 0.1, floor + height, x1 + 0.1, y1 + 0.1, floor + height + 0.15)
  m:use(M.paint, M.RED):box(x0 + 1, y0 - 0.05, floor + 0.1, x0 + 1.9, y1 + 0.05, floor + 2.1)
  for x = x0 + 3, x1 - 2, 3 do m:use(M.grating):box(x, y0 - 0.15, floor + height - 2, x + 1.6, y1 + 0.15, floor + height - 0.7) end
end

local function lowerDecks(m, roll)
  for level, z in ipairs{L.CELLAR, L.MAIN} do
    for side = -1, 1, 2 do
      rack(m, roll, side * 9.5, z, z + 5, -10, 29)
      m:at(V(16, side * 14, z), 90, 0, function() plant.separator(m, 8, 1.3, level == 1 and M.WHITE or M.SILVER) end)
      for x = 3, 9, 3 do m:at(V(x - level, side * 14, z), 90 - 90 * side, 0, function() plant.pump(m, level == 1 and M.BLUE or M.GREEN) end) end
      for x = 26, 28.5, 2.4 do plant.column(m, V(x, side * 14.5, z), 3 + roll(), 0.75, M.WHITE) end
      room(m, -21.5, side * 10 - 3.5, -9.5, side * 10 + 3.5, z, 5.2, level == 1 and 0x7890a4 or 0xd8d0b8)
      for i = 0, 2 do  -- Fire water and cables run the length of the edge.
        local y, high = side * (17.3 + 0.02 * i), z + 5.2 + 0.4 * i
        plant.pipe(m:use(M.steel, PIPES[9 - 2 * i - level]), {V(-21 + 5 * i, y, z), V(-21 + 5 * i, y, high), V(28 - 4 * i, y, high), V(28 - 4 * i, y, z)}, 0.12)
      end
    end
    m:at(V(22, 0, z), 0, 0, function() plant.separator(m, 10, 1.7, M.WHITE) end)
    room(m, -8, -6, -1, 6, z, 6, M.GREY)
    room(m, 10.5, -6, 17, 6, z, 5, 0x7890a4)
  end
  room(m, -29, -14, -22.5, 14, L.CELLAR, 6.2, 0xd8d0b8)
  for x = -7, -3.5, 3.4 do m:use(M.steel, M.WHITE):capsule(V(x, -13.5, L.CELLAR), V(x, -13.5, L.CELLAR + 4), 1.4, 0.5) end
end

local function weatherDeck(m, roll)
  local z = L.WEATHER
  for x = 18, 24, 5.5 do m:at(V(x, -10.5, z), 0, 0, function() plant.separator(m, 9, 1.6, M.WHITE) end) end
  plant.column(m, V(27, -1.5, z), 17, 1.2, M.SILVER)
  plant.column(m, V(22, 0, z), 11, 1.5, M.WHITE)
  plant.column(m, V(12.5, -13.5, z), 7.5, 1, M.SILVER)
  rack(m, roll, -4.2, z, z + 5.5, 3, 29)
  plant.lamp(m, V(14, -8, z + 6), "alarm")

  room(m, 17, 5, 28, 15, z, 5.5, 0xd8d0b8)  -- The gas turbines.
  steel.railing(m, steel.square(22.5, 10, z + 5.65, 5.5, 5), true)
  for x = 19.5, 24, 4 do
    m:use(M.steel, M.SILVER):lathe(V(x, 11, z + 5.5), V(0, 0, 1), {{1.4, 0}, {1.4, 3}, {0.9, 4.2}, {0.9, 11}}, 16)
    m:use(M.steel, 0x4a3c34):drum(V(x, 11, z + 16.5), V(x, 11, z + 18.5), 0.93)
    m:use(M.cladding, M.GREY):box(x - 1.5, 5.5, z + 5.6, x + 1.5, 8, z + 8.4)
  end

  m:use(M.steel, 0x6a4a38)  -- Drill pipe.
  for i = 0, 27 do m:drum(V(-16 + roll(), 2 + i % 14 * 0.34, z + 0.5 + i // 14 * 0.3), V(-4 + roll(), 2 + i % 14 * 0.34, z + 0.5 + i // 14 * 0.3), 0.125) end
  for x = -14, -5, 4 do m:use(M.hazard):box(x, 1.4, z, x + 0.3, 7, z + 0.36) end
  for i, colour in ipairs{M.BLUE, M.RED, M.WHITE, M.GREEN, M.ORANGE} do
    m:at(V(-21 + 3 * i, 13, z), 0, 0, function() plant.container(m, 6, colour) end)
  end
  m:at(V(-15, 13, z + 2.6), 0, 0, function() plant.container(m, 6, M.GREY) end)
  m:at(V(6.5, -14, z), 90, 0, function() plant.container(m, 6, M.BLUE) end)
  m:at(V(-8, -14.5, z), 90, 0, function() plant.container(m, 3, M.GREEN) end)
  for i = 0, 7 do
    local foot = V(-19 + i % 4 * 0.7, -15.5 + i // 4 * 0.7, z)
    m:use(M.steel, i % 3 == 0 and M.RED or M.BLUE):drum(foot, foot:raised(0.9), 0.29)
  end
  local corners = steel.square(L.LAYDOWN[1], L.LAYDOWN[2], z + 0.01, 4.5)
  for i, corner in ipairs(corners) do m:use(M.hazard):bar(corner, corners[i % 4 + 1], 0.35, 0.03) end
end

local function flareBoom(m)
  local root = V(29, 10, L.WEATHER - 1)
  local span = L.FLARE_TIP:raised(-4) - root
  local heading, pitch = span:angles()
  m:at(root, heading, pitch, function()
    local length, frames = span:length(), {}
    for i = 0, 14 do
      local half, y = 3 - 2.2 * i / 14, length * i / 14
      frames[i + 1] = {V(-half, y, 0), V(half, y, 0), V(0, y, -1.5 * half)}
    end
    for band = 0, 3 do
      steel.lattice(m:use(M.steel, band % 2 == 1 and M.RED or M.WHITE),
                    {table.unpack(frames, band == 0 and 1 or 6 + 2 * band + 1, 9 + 2 * band)}, 0.22, 0.11)
    end
    m:use(M.steel, M.SILVER):tube(V(0.3, 0, 0.4), V(0, length, 0.4), 0.32)
    m:use(M.grating):box(-1, 0, 0.1, -0.3, length, 0.16)
    for i = 1, 3 do plant.lamp(m, V(-0.6, length * i / 4, 1.8), "walkway") end
  end)
  steel.balcony(m, steel.polygon(L.FLARE_TIP:raised(-4), 2.2, 8))
  m:use(M.steel, M.DARK):lathe(L.FLARE_TIP, V(0, 0, 1), {{0.35, -4}, {0.35, -1.4}, {0.6, -1}, {0.6, 0}, {0, 0}}, 10)
end

return function(m)
  local roll = noise.dice(7)
  lowerDecks(m, roll)
  weatherDeck(m, roll)
  flareBoom(m)
end
