-- The braced legs, from the sea floor to the cellar deck, and the pipes that run up them.
local V = require "kit.vector"
local M = require "materials"
local L = require "layout"
local plant = require "kit.plant"
local steel = require "kit.steelwork"

local LEVELS = {7.5, -11, -31, -53, -76}
local SPLASH, WEED = 3.4, 1.4  -- Paint gives way to a black stain, and that to marine growth.

local function legAt(column, side, z)
  local spread = math.max(0, 9 - z) / 9
  return V(L.LEGS_X[column] + (column == 1 and -spread or column == 4 and spread or 0), side * (L.LEGS_Y + spread), z)
end

local function member(m, a, b, radius, colour)
  if a[3] < b[3] then a, b = b, a end
  for _, zone in ipairs{{SPLASH, M.steel, colour or M.YELLOW}, {WEED, M.steel, 0x4c4228}, {-math.huge, M.growth}} do
    if a[3] > zone[1] then
      local cut = b[3] >= zone[1] and b or a:toward(b, (a[3] - zone[1]) / (a[3] - b[3]))
      m:use(zone[2], zone[3]):tube(a, cut, radius)
      if cut == b then return end
      a = V(cut[1], cut[2], zone[1])
    end
  end
end

-- The bracing between two legs, each a function of the height.
local function panel(m, left, right)
  for i, z in ipairs(LEVELS) do
    member(m, left(z), right(z), 0.42)
    if LEVELS[i + 1] then
      member(m, left(z), right(LEVELS[i + 1]), 0.4)
      member(m, right(z), left(LEVELS[i + 1]), 0.4)
    end
  end
  local middle = left(L.CELLAR - 1):toward(right(L.CELLAR - 1), 0.5)
  member(m, left(9), middle, 0.36)
  member(m, right(9), middle, 0.36)
end

local function legs(m)
  for column = 1, 4 do
    local function leg(c, side) return function(z) return legAt(c, side, z) end end
    for side = -1, 1, 2 do
      member(m, legAt(column, side, 9), legAt(column, side, -90), 1)
      member(m, legAt(column, side, 9), legAt(column, side, L.CELLAR), 0.9)
      m:use(M.steel, M.YELLOW):drum(legAt(column, side, 6.3), legAt(column, side, 9.6), 1.17)
      m:tube(legAt(column, side, 16.8), legAt(column, side, 18.8), 0.9, 1.4)
      if column < 4 then panel(m, leg(column, side), leg(column + 1, side)) end
      plant.lamp(m, legAt(column, side, 17.5) + V(0, side * 3.5, 0), "flood")
    end
    panel(m, leg(column, -1), leg(column, 1))
    for _, z in ipairs(column < 4 and LEVELS or {}) do
      member(m, legAt(column, column % 2 * 2 - 1, z), legAt(column + 1, 1 - column % 2 * 2, z), 0.3)
    end
  end
end

local function conductors(m)
  for i = 0, 11 do
    local well = L.WELLS + V(i % 4 * 2.2 - 5.6, i // 4 * 2.2 - 2.2, 0)
    member(m, well:raised(L.MAIN), well:raised(-90), 0.36, 0x8a5c40)
    m:use(M.steel, M.YELLOW):tube(well:raised(7), well:raised(8.2), 0.48, 0.7)
    m:use(M.steel, M.RED):drum(well:raised(L.MAIN), well:raised(L.MAIN + 2.2), 0.28)
    plant.valve(m, well:raised(L.MAIN + 2.2), 0.2)
  end
  for y = -3.3, 3.4, 2.2 do member(m, V(-8, L.WELLS[2] + y, 7.5), V(8, L.WELLS[2] + y, 7.5), 0.2) end
  for i = 1, 4 do  -- Risers to the pipelines, and caissons for sea water.
    local aside = V(-1.4 - i, -0.9, 0)
    member(m, legAt(4, -1, L.CELLAR) + aside, legAt(4, -1, 9) + aside, 0.14 + 0.04 * i, M.ORANGE)
    member(m, legAt(4, -1, 9) + aside, legAt(4, -1, -90) + aside, 0.14 + 0.04 * i, M.ORANGE)
    member(m, V(-22 + 2.4 * i, 10, L.CELLAR), V(-22 + 2.4 * i, 10, -18), 0.4, M.GREY)
  end
end

return function(m)
  legs(m)
  conductors(m)
  steel.balcony(m, steel.square(-8, -14.2, 8.1, 17, 0.7))
  m:at(V(-16, -16.3, 0), 0, 0, function() steel.stairTower(m, 8.1, L.CELLAR) end)
  for x = -11, -5, 1.5 do member(m, V(x, -15.2, 8), V(x, -15.2, -3), 0.22) end  -- The boat landing.
  member(m, V(-11, -15.2, 4), V(-5, -15.2, 4), 0.22)
end
