-- The drilling derrick, on its clad floor above the wells.
local V = require "kit.vector"
local M = require "materials"
local L = require "layout"
local plant = require "kit.plant"
local steel = require "kit.steelwork"

local FLOOR, HEIGHT, BAYS = 8, 44, 10

local function halfAt(share) return share < 0.3 and 4.6 - share or 4.3 - 2.9 * (share - 0.3) / 0.7 end

local function build(m)
  steel.lattice(m:use(M.steel, M.BLUE), {steel.square(0, 0, 0, 5.6), steel.square(0, 0, FLOOR - 0.4, 5.6)}, 0.45, 0.25, true)
  m:use(M.steel, M.RED):lathe(V(0, 0, 0), V(0, 0, 1), {{0.5, 0}, {0.5, 2}, {1.1, 2}, {1.1, 3.2}, {0.6, 3.4}, {1, 4}, {1, 5}, {0.4, 5.5}, {0.4, FLOOR}}, 10)
  steel.balcony(m, steel.square(0, 0, FLOOR, 7.4, 7))
  m:use(M.steel, M.BLUE):box(-6.4, -6.4, FLOOR - 1, 6.4, 6.4, FLOOR - 0.16)
  m:use(M.cladding, M.WHITE):box(-5.6, -5.6, FLOOR, 5.6, 5.6, FLOOR + 4.6)
  m:use(M.cladding, M.BLUE):box(-5.65, -5.65, FLOOR + 4.6, 5.65, 5.65, FLOOR + 5.6)
  m:use(M.window, 0x202830):box(-4.5, -5.66, FLOOR + 1.3, -1, 5.66, FLOOR + 2.4)
  m:use(M.paint, M.BLACK):box(-5.66, -1.2, FLOOR, -5, 1.2, FLOOR + 4.2)
  m:use(M.steel, M.YELLOW):bar(V(-7.4, 0, FLOOR), V(-14, 0, 1), 1.6, 0.25)
  steel.stairs(m, V(-2, 7.7, 0), V(7, 7.7, FLOOR))

  local frames = {}
  for bay = 0, BAYS do frames[bay + 1] = steel.square(0, 0, FLOOR + HEIGHT * bay / BAYS, halfAt(bay / BAYS)) end
  steel.lattice(m:use(M.steel, 0x747c84), {table.unpack(frames, 1, 9)}, 0.22, 0.1, true)
  steel.lattice(m:use(M.steel, M.RED), {table.unpack(frames, 9)}, 0.22, 0.1, true)
  for bay = 3, 9, 2 do
    for _, corner in ipairs(frames[bay]) do plant.lamp(m, V(corner[1] * 0.72, corner[2] * 0.72, corner[3] - 1), "derrick") end
  end
  steel.ladder(m, V(0, -4.4, FLOOR + 0.3 * HEIGHT), V(0, -1.5, FLOOR + HEIGHT))

  local board, crown = FLOOR + 0.6 * HEIGHT, FLOOR + HEIGHT
  steel.balcony(m, steel.square(0, 0, board, 4.4))
  m:use(M.cladding, M.BLUE):box(-3.4, 0, board, 3.4, 3.4, board + 3)
  m:use(M.steel, 0x6a4a38)  -- Stands of pipe.
  for i = 0, 11 do m:tube(V(i % 6 * 0.4 - 1, 2 + i // 6, FLOOR), V(i % 6 * 0.4 - 1, 1.5 + i // 6, board + 1), 0.1) end
  steel.balcony(m, steel.square(0, 0, crown, 2.4))
  m:use(M.steel, M.RED):drum(V(-0.7, 0, crown + 1), V(0.7, 0, crown + 1), 0.9)
  steel.lattice(m, {steel.square(0, 0, crown, 1.4), steel.square(0, 0, crown + 4, 0.3)}, 0.1, 0.06)
  plant.lamp(m, V(0, 0, crown + 4.5), "warning")
  m:use(M.steel, M.YELLOW):capsule(V(0, 0, FLOOR + 14), V(0, 0, FLOOR + 18), 0.8)  -- The top drive.
  for x = -0.45, 0.5, 0.3 do m:use(M.paint, M.DARK):tube(V(x, 0, FLOOR + 18), V(x, 0, crown), 0.035) end
  m:tube(V(0, 0, FLOOR), V(0, 0, FLOOR + 14), 0.1)
end

return function(m) m:at(L.WELLS:raised(L.WEATHER), 0, 0, function() build(m) end) end
