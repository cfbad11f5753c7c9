-- The parts of the pedestal crane, each measured from the pivot that it moves on.
local V = require "kit.vector"
local M = require "materials"
local L = require "layout"
local plant = require "kit.plant"
local steel = require "kit.steelwork"

local crane = {GANTRY = V(0, -2.6, 10)}

function crane.house(m)
  m:use(M.steel, M.DARK):drum(V(0, 0, 0), V(0, 0, 0.5), 1.9)
  steel.balcony(m, steel.square(0, -1.8, 0.65, 2.6, 3.6))
  m:use(M.cladding, M.YELLOW):box(-1.7, -4.8, 0.65, 1.7, 0.4, 3.4)
  m:use(M.grating):box(-1.75, -4, 1.8, 1.75, -2.4, 3)
  m:use(M.hazard):box(-1.8, -5.2, 0.2, 1.8, -4.8, 2)
  m:use(M.steel, M.DARK):drum(V(-0.9, -1, 3.9), V(0.9, -1, 3.9), 0.6)
  m:use(M.steel, M.WHITE):box(1.7, 0.6, 0.5, 3.4, 2.8, 1.3)  -- The cab.
  m:box(1.65, 0.5, 2.7, 3.45, 3.3, 2.85)
  local sill, eaves = steel.square(2.55, 1.7, 1.3, 0.83, 1.08), steel.square(2.55, 1.9, 2.7, 0.83, 1.28)
  for i = 1, 4 do m:bar(sill[i], eaves[i], 0.1) end
  m:use(M.screen, 0x243440):prism(sill, eaves, true)
  m:use(M.steel, M.YELLOW)
  for side = -1, 1, 2 do
    m:bar(V(side * 1.4, 1.2, 0.6), crane.GANTRY + V(side * 0.5, 0, 0), 0.3)
    m:bar(V(side * 1.4, -4.5, 3.4), crane.GANTRY + V(side * 0.5, 0, 0), 0.22)
  end
  m:drum(crane.GANTRY - V(0.7, 0, 0), crane.GANTRY + V(0.7, 0, 0), 0.45)
end

function crane.boom(m)
  local frames, bays = {}, 20
  for i = 0, bays do
    local y, depth = L.BOOM_LENGTH * i / bays, 0.2 + 0.7 * math.min(1, i / 3, (bays - i) / 4)
    local half = 1.1 - 0.65 * i / bays
    frames[i + 1] = {V(-half, y, -depth), V(half, y, -depth), V(half, y, depth), V(-half, y, depth)}
  end
  steel.lattice(m:use(M.steel, M.YELLOW), {table.unpack(frames, 1, 17)}, 0.12, 0.06)
  steel.lattice(m:use(M.steel, M.RED), {table.unpack(frames, 17)}, 0.12, 0.06)
  m:drum(V(-0.4, L.BOOM_LENGTH, 0), V(0.4, L.BOOM_LENGTH, 0), 0.6)
end

-- Two falls of wire, 1 m long along y, to be stretched.
function crane.rope(m)
  for x = -0.16, 0.17, 0.32 do m:use(M.paint, M.BLACK):tube(V(x, 0, 0), V(x, 1, 0), 0.035) end
end

function crane.hook(m)
  m:use(M.hazard):capsule(V(0, 0, 0.9), V(0, 0, 1.4), 0.36)
  plant.pipe(m:use(M.paint, M.RED), {V(0, 0, 0.6), V(0, 0, 0.3), V(0.25, 0, 0.1), V(0, 0, -0.2), V(-0.25, 0, 0.15)}, 0.06)
end

-- A container in its slings, measured from the hook.
function crane.load(m)
  m:at(V(0, 0, -L.SLING), 0, 0, function() plant.container(m, 6, M.ORANGE) end)
  for _, corner in ipairs(steel.square(0, 0, 2.59 - L.SLING, 1.15, 2.9)) do m:use(M.paint, M.DARK):tube(corner, V(0, 0, 0), 0.03) end
end

return crane
