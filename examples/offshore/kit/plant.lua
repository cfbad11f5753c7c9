-- Pipes, vessels, freight and fittings.
local V = require "kit.vector"
local M = require "materials"
local letter = require "kit.lettering"
local steel = require "kit.steelwork"

local plant = {}

-- A run through the points, with elbows at the corners and a flange after each.
function plant.pipe(m, points, radius)
  local path = {points[1]}
  for i = 2, #points - 1 do
    local corner, onward = points[i], (points[i + 1] - points[i]):unit()
    local entry, exit = corner + (points[i - 1] - corner):unit() * (2.5 * radius), corner + onward * (2.5 * radius)
    for step = 0, 3 do
      table.insert(path, entry:toward(corner, step / 3):toward(corner:toward(exit, step / 3), step / 3))
    end
    if radius > 0.11 then m:drum(exit, exit + onward * (0.6 * radius), 1.6 * radius) end
  end
  table.insert(path, points[#points])
  local rings, right, sides = {}, (path[2] - path[1]):unit():across(), radius > 0.11 and 8 or 5
  for i, centre in ipairs(path) do
    local ahead = ((path[i + 1] or centre) - (path[i - 1] or centre)):unit()
    right = (right - ahead * right:dot(ahead)):unit()
    local up = right:cross(ahead)
    rings[i] = {}
    for j = 1, sides do
      rings[i][j] = centre + (right * math.cos(2 * math.pi * j / sides) + up * math.sin(2 * math.pi * j / sides)) * radius
    end
  end
  m:skin(rings)
end

function plant.ring(m, centre, axis, radius, thickness)
  m:lathe(centre, axis, {{radius - thickness, 0}, {radius, -thickness}, {radius + thickness, 0}, {radius, thickness},
                         {radius - thickness, 0}}, 10)
end

-- With its handwheel on top.
function plant.valve(m, centre, radius)
  m:use(M.steel, 0x51606e):drum(centre:raised(-1.5 * radius), centre:raised(2 * radius), 1.4 * radius)
  m:tube(centre, centre:raised(4.5 * radius), 0.03)
  plant.ring(m:use(M.paint, M.RED), centre:raised(4.5 * radius), V(0, 0, 1), 1.5 * radius, 0.03)
end

-- A pressure vessel on saddles along y, with its nozzles and a walkway on top.
function plant.separator(m, length, radius, colour)
  local z, half = radius + 0.9, length / 2
  m:use(M.steel, colour):capsule(V(0, -half, z), V(0, half, z), radius, radius / 2)
  for _, y in ipairs{-0.6 * half, 0.6 * half} do
    m:use(M.steel, M.GREY):box(-0.8 * radius, y - 0.2, 0, 0.8 * radius, y + 0.2, z - 0.4 * radius)
    m:tube(V(0, y - 0.15, z), V(0, y + 0.15, z), radius + 0.04)
  end
  for way = -1, 1, 2 do
    local y, top = way * (half - 0.6), z + radius + 1.1
    plant.pipe(m:use(M.steel, way < 0 and M.SILVER or M.YELLOW),
               {V(0, y, z), V(0, y, top), V(way * (radius + 0.6), y, top), V(way * (radius + 0.6), y, 0)}, 0.2)
    plant.valve(m, V(way * (radius + 0.6) / 2, y, top), 0.2)
    m:use(M.steel, colour):drum(V(0, way * half, z), V(0, way * (half + radius / 2 + 0.25), z), 0.4)
  end
  steel.balcony(m, steel.square(0, 0, z + radius + 0.2, 0.6, half * 0.5))
end

-- An upright vessel with a ladder and a gallery every 6 m.
function plant.column(m, foot, height, radius, colour)
  m:use(M.steel, colour):capsule(foot:raised(radius / 2), foot:raised(height), radius, radius / 2)
  m:use(M.steel, M.GREY):tube(foot, foot:raised(1.2), radius + 0.03)
  local top, aside = foot:raised(height + radius / 2 + 0.9), V(radius + 0.45, 0, 0)
  plant.pipe(m:use(M.steel, M.SILVER), {foot:raised(height), top, top + aside, foot + aside}, 0.18)
  if height < 7 then return end
  for z = height - 1, 4, -6 do steel.balcony(m, steel.polygon(foot:raised(z), radius + 1.1, 8)) end
  steel.ladder(m, foot - V(0, radius + 0.2, 0), foot - V(0, radius + 0.2, -height))
end

-- A motor and a pump on a skid.
function plant.pump(m, colour)
  m:use(M.steel, M.DARK):box(-0.7, -1.6, 0, 0.7, 1.6, 0.3)
  m:use(M.steel, colour):capsule(V(0, -1.3, 0.8), V(0, -0.1, 0.8), 0.45, 0.2)
  m:use(M.steel, M.SILVER):drum(V(0, 0.5, 0.85), V(0, 1, 0.85), 0.55)
  plant.pipe(m, {V(0, 0, 0.85), V(0, 1.7, 0.85), V(0, 1.7, 3.2), V(0, -1, 3.2), V(0, -1, 6)}, 0.14)
end

-- A container along y, in its lifting frame.
function plant.container(m, length, colour, name)
  local half = length / 2
  m:use(M.cladding, colour):box(-1.17, -half + 0.05, 0.1, 1.17, half - 0.05, 2.52)
  m:use(M.steel, colour)
  local corners = steel.square(0, 0, 0, 1.15, half - 0.07)
  for i, corner in ipairs(corners) do
    m:bar(corner, corner:raised(2.59), 0.16)
    for _, z in ipairs{0.09, 2.5} do m:bar(corner:raised(z), corners[i % 4 + 1]:raised(z), 0.15, 0.18) end
  end
  m:use(M.paint, M.SILVER)
  for x = -0.75, 0.75, 0.5 do m:tube(V(x, -half, 0.1), V(x, -half, 2.5), 0.025) end
  for way = -1, 1, 2 do
    m:at(V(way * 1.19, 0, 1.7), -90 * way, 90, function() letter(m:use(M.paint), name or "NORDIC", length / 14) end)
  end
end

-- A fitting that glows, and the omni light that the scene will put just below it.
function plant.lamp(m, at, kind)
  m:use(M.lens[kind] or M.lens.deck, 0xb0b0b0):box(at[1] - 0.12, at[2] - 0.12, at[3], at[1] + 0.12, at[2] + 0.12, at[3] + 0.14)
  table.insert(m.lamps, {at = m:placed(at:raised(-0.12)), kind = kind})
end

-- A lamp on a post, whose arm reaches `arm` from its top.
function plant.lampPost(m, foot, height, arm, kind)
  plant.pipe(m:use(M.paint, M.SILVER), {foot, foot:raised(height), foot:raised(height + 0.2) + arm}, 0.05)
  plant.lamp(m, foot:raised(height + 0.02) + arm, kind)
end

return plant
