-- Girders, lattices, handrails, stairs and ladders.
local V = require "kit.vector"
local M = require "materials"

local steel = {}

-- An I-beam, whose top runs between the points.
function steel.girder(m, from, to, depth)
  m:bar(from:raised(-0.02), to:raised(-0.02), depth * 0.45, 0.04)
  m:bar(from:raised(-depth / 2), to:raised(-depth / 2), 0.04, depth)
  m:bar(from:raised(-depth), to:raised(-depth), depth * 0.45, 0.04)
end

-- Chords through a list of outlines, with each outline's own struts and diagonals between them.
function steel.lattice(m, frames, chord, brace, crossed)
  for f, frame in ipairs(frames) do
    local above = frames[f + 1]
    for i, corner in ipairs(frame) do
      local beside = i % #frame + 1
      m:tube(corner, frame[beside], brace)
      if above then
        m:tube(corner, above[i], chord)
        if crossed or f % 2 == 0 then m:tube(corner, above[beside], brace) end
        if crossed or f % 2 == 1 then m:tube(frame[beside], above[i], brace) end
      end
    end
  end
end

function steel.square(x, y, z, halfX, halfY)
  halfY = halfY or halfX
  return {V(x - halfX, y - halfY, z), V(x + halfX, y - halfY, z), V(x + halfX, y + halfY, z), V(x - halfX, y + halfY, z)}
end

-- A regular polygon with a side facing along y. Its radius is to the corners.
function steel.polygon(centre, radius, sides)
  local points = {}
  for i = 1, sides do
    local angle = 2 * math.pi * (i - 0.5) / sides
    points[i] = centre + V(math.cos(angle), math.sin(angle), 0) * radius
  end
  return points
end

function steel.railing(m, points, closed, colour)
  m:use(M.paint, colour or M.YELLOW)
  for i = 1, closed and #points or #points - 1 do
    local from, to = points[i], points[i % #points + 1]
    local posts = math.ceil((to - from):length() / 1.8)
    for post = 0, posts do
      local foot = from:toward(to, post / posts)
      m:tube(foot, foot:raised(1.1), 0.03)
    end
    m:tube(from:raised(1.1), to:raised(1.1), 0.035)
    m:tube(from:raised(0.6), to:raised(0.6), 0.025)
    m:bar(from:raised(0.08), to:raised(0.08), 0.02, 0.15)
  end
end

-- A floor of grating with a rail all round.
function steel.balcony(m, outline)
  local under = {}
  for i, corner in ipairs(outline) do under[i] = corner:raised(-0.15) end
  m:use(M.grating):prism(under, outline)
  steel.railing(m, outline, true)
end

function steel.stairs(m, foot, head)
  local half = (head - foot):unit():across() * 0.55
  local steps = math.ceil(math.abs(head[3] - foot[3]) / 0.22)
  m:use(M.grating)
  for step = 1, steps do
    local middle = foot:toward(head, (step - 0.5) / steps)
    m:bar(middle - half, middle + half, 0.28, 0.04)
  end
  for _, side in ipairs{half, half * -1} do
    m:use(M.steel, M.GREY):bar(foot + side, head + side, 0.05, 0.3)
    steel.railing(m, {foot + side, head + side})
  end
end

-- Flights that turn back and forth along x, in a frame 7.4 m by 2.6 m.
function steel.stairTower(m, bottom, top)
  local flights = math.ceil((top - bottom) / 3.8)
  local rise = (top - bottom) / flights
  for flight = 0, flights do
    local z, way = bottom + flight * rise, flight % 2 * 2 - 1
    if flight < flights then steel.stairs(m, V(2.4 * way, 0.65 * way, z), V(-2.4 * way, 0.65 * way, z + rise)) end
    m:use(M.grating):box(2.4 * way, -1.3, z - 0.12, 3.7 * way, 1.3, z)
    steel.railing(m, {V(2.4 * way, -1.3, z), V(3.7 * way, -1.3, z), V(3.7 * way, 1.3, z), V(2.4 * way, 1.3, z)})
  end
  m:use(M.steel, M.GREY)
  for _, corner in ipairs(steel.square(0, 0, bottom, 3.7, 1.3)) do m:bar(corner, corner:raised(top - bottom), 0.2) end
end

function steel.ladder(m, foot, head)
  local half, rungs = V(0.25, 0, 0), math.floor((head - foot):length() / 0.45)
  m:use(M.paint, M.YELLOW)
  m:tube(foot - half, head - half, 0.035)
  m:tube(foot + half, head + half, 0.035)
  for rung = 1, rungs do m:tube(foot:toward(head, rung / rungs) - half, foot:toward(head, rung / rungs) + half, 0.02) end
end

return steel
