-- Three decks on girders and trusses, the escape walkway and the lifeboats' davits.
local V = require "kit.vector"
local M = require "materials"
local L = require "layout"
local crane = require "models.crane"
local letter = require "kit.lettering"
local plant = require "kit.plant"
local steel = require "kit.steelwork"

local HALF_X, HALF_Y, FRAME = 30, 18, 0xb4b8b4

local function deck(m, z)
  m:use(M.plate, 0x6f8478):box(-HALF_X, -HALF_Y, z - 0.1, HALF_X, HALF_Y, z)
  m:use(M.steel, FRAME)
  for _, y in ipairs{-17.8, -12, 0, 12, 17.8} do steel.girder(m, V(-HALF_X, y, z - 0.1), V(HALF_X, y, z - 0.1), 1.1) end
  for x = -HALF_X, HALF_X, 3 do
    steel.girder(m, V(x, -HALF_Y, z - 0.1), V(x, HALF_Y, z - 0.1), math.abs(x) == HALF_X and 1.1 or 0.6)
  end
  local corners = steel.square(0, 0, z, HALF_X, HALF_Y)
  steel.railing(m, z == L.MAIN and {corners[2], corners[3], corners[4]} or corners, z ~= L.MAIN)
end

-- What carries the deck above, and lights the one below.
local function storey(m, floor, ceiling)
  for side = -1, 1, 2 do
    local y = side * 16.6
    m:use(M.steel, FRAME)
    for _, x in ipairs(L.LEGS_X) do m:tube(V(x, side * L.LEGS_Y, floor), V(x, side * L.LEGS_Y, ceiling - 0.2), 0.7) end
    for bay = 0, 8 do
      local x = -29 + bay * 7.25
      m:bar(V(x, y, floor), V(x, y, ceiling - 0.2), 0.45)
      if bay < 8 then m:tube(V(x + bay % 2 * 7.25, y, floor), V(x + (1 - bay % 2) * 7.25, y, ceiling - 0.7), 0.22) end
    end
    for y0 = -16.6, 16, 8.3 do m:tube(V(side * 29, y0, floor), V(side * 29, y0 + 8.3, ceiling - 0.7), 0.22) end
    for bay = 0, 7 do plant.lamp(m, V(-20 + bay * 6.9, side * 14.8, ceiling - 1.7), bay % 3 == 1 and "sodium" or "deck") end
    for x = -1, 1, 2 do plant.lamp(m, V(x < 0 and -3 or 27, side * 5, ceiling - 1.7), "sodium") end
  end
end

local function walkway(m)
  local z, outer = L.MAIN, -21.4
  m:use(M.grating):box(-36, outer, z - 0.1, HALF_X, -HALF_Y, z)
  m:use(M.hazard):box(-36, outer - 0.05, z - 0.4, HALF_X, outer + 0.2, z + 0.02)
  m:use(M.steel, FRAME)
  for x = -29, 29, 7.25 do
    steel.girder(m, V(x, outer, z - 0.1), V(x, -HALF_Y, z - 0.1), 0.4)
    m:tube(V(x, outer + 0.3, z - 0.4), V(x, -16.6, z - 4.5), 0.12)
  end
  steel.railing(m, {V(HALF_X, -HALF_Y, z), V(HALF_X, outer, z), V(-15, outer, z)})
  steel.railing(m, {V(-17, outer, z), V(-28, outer, z)})
  steel.railing(m, {V(-30, outer, z), V(-36, outer, z), V(-36, -HALF_Y, z)})
  for i = 0, 7 do
    local x = -33 + i * 8.6
    plant.lampPost(m, V(x, outer, z), 3.2, V(0, 0.8, 0), "walkway")
    plant.ring(m:use(M.paint, M.ORANGE), V(x + 2, outer + 0.1, z + 0.75), V(0, 1, 0), 0.3, 0.07)
    if i > 3 then m:use(M.gloss, M.WHITE):capsule(V(x - 3, outer + 0.4, z + 0.45), V(x - 2, outer + 0.4, z + 0.45), 0.32, 0.15) end
  end
  for i = 0, 3 do plant.lamp(m, V(-22 + 13 * i, -18.4, z + 4.2), "alarm") end
end

local function davit(m, boat)
  for x = boat[1] - 3.2, boat[1] + 3.3, 6.4 do
    local foot, knee, head = V(x, -21.2, L.MAIN), V(x, -21.5, L.DAVIT_HEAD - 0.8), V(x, boat[2] - 0.3, L.DAVIT_HEAD + 0.2)
    m:use(M.steel, M.WHITE):bar(foot, knee:raised(0.2), 0.3, 0.45)
    m:bar(knee, head, 0.3, 0.45)
    m:tube(knee, V(x, -17.8, L.WEATHER - 1), 0.08)
    m:use(M.paint, M.DARK):drum(V(x - 0.2, boat[2], L.DAVIT_HEAD), V(x + 0.2, boat[2], L.DAVIT_HEAD), 0.3)
  end
end

local function pedestal(m, top)
  m:use(M.steel, M.YELLOW):lathe(top, V(0, 0, 1), {{1.3, L.CELLAR - top[3]}, {1.3, -2.5}, {1.7, -0.8}, {1.7, 0}}, 16)
  steel.balcony(m, steel.polygon(top:raised(-2.6), 2.8, 8))
  steel.ladder(m, top + V(0, -1.5, -9), top + V(0, -1.5, -2.6))
end

local function idleCrane(m, top)
  local PITCH = 24
  local tip = L.BOOM_FOOT + V(0, math.cos(math.rad(PITCH)), math.sin(math.rad(PITCH))) * L.BOOM_LENGTH
  pedestal(m, top)
  m:at(top, 40, 0, function()
    crane.house(m)
    m:at(L.BOOM_FOOT, 0, PITCH, function() crane.boom(m) end)
    m:at(tip:raised(-8), 0, 0, function() crane.hook(m) end)
    m:use(M.paint, M.BLACK):tube(crane.GANTRY, tip, 0.06)
    m:tube(tip, tip:raised(-7), 0.05)
  end)
end

return function(m)
  for _, z in ipairs{L.CELLAR, L.MAIN, L.WEATHER} do deck(m, z) end
  storey(m, L.CELLAR, L.MAIN)
  storey(m, L.MAIN, L.WEATHER)
  walkway(m)
  for _, boat in ipairs(L.LIFEBOATS) do davit(m, boat) end
  for _, tower in ipairs{{V(31.4, -9, 0), 90}, {V(-12, 19.4, 0), 0}} do
    m:at(tower[1], tower[2], 0, function()
      steel.stairTower(m, L.CELLAR, L.WEATHER)
      for _, z in ipairs{L.CELLAR + 6.5, L.WEATHER + 2.6} do plant.lampPost(m, V(-3.7, 1.3, z - 2.6), 2.6, V(0.6, -0.6, 0), "walkway") end
    end)
  end
  for side = -1, 1, 2 do
    for i = 0, 6 do plant.lampPost(m, V(-19 + 8 * i, side * 17.8, L.WEATHER), 5, V(0, -side * 1.2, 0), i % 2 == 0 and "deck" or "sodium") end
    m:at(V(10, side * 18.25, L.WEATHER - 1.1), 90 + 90 * side, 90, function()
      m:use(M.steel, M.YELLOW):box(-9.5, -1.2, -0.1, 9.5, 1.2, 0)
      m:at(V(0, 0, 0.03), 0, 0, function() letter(m:use(M.paint, M.BLACK), "TELLURION ALPHA", 1.2) end)
    end)
  end
  pedestal(m, L.CRANE)
  idleCrane(m, V(-1, 15, L.CRANE[3]))
end
