-- A model under construction: parts, each with one mesh for each material, and the basic solids.
local V = require "kit.vector"

local Model = {}
Model.__index = Model

function Model.new()
  local model = setmetatable({parts = {}, clips = {}, lamps = {}}, Model)
  model.frame = {V(1, 0, 0), V(0, 1, 0), V(0, 0, 1), V(0, 0, 0)}
  model:part("body", nil, V(0, 0, 0))
  return model
end

-- What follows belongs to a new part, and is measured from its `origin` in its parent.
function Model:part(name, parent, origin)
  self.current = {name = name, parent = parent, origin = origin, meshes = {}}
  table.insert(self.parts, self.current)
end

-- What follows is of that material, tinted with an sRGB colour such as 0xffcc00.
function Model:use(material, colour)
  local meshes = self.current.meshes
  if not meshes[material] then
    meshes[material] = {material = material, vertices = {}, triangles = {},
                        low = {1e9, 1e9, 1e9}, high = {-1e9, -1e9, -1e9}}
    table.insert(meshes, meshes[material])
  end
  local function linear(shift) return math.floor((((colour or 0xffffff) >> shift & 255) / 255) ^ 2.2 * 255 + 0.5) end
  self.mesh, self.tint = meshes[material], string.char(linear(16), linear(8), linear(0), 255)
  return self
end

local function turned(frame, v) return frame[1] * v[1] + frame[2] * v[2] + frame[3] * v[3] end

function Model:placed(point) return turned(self.frame, point) + self.frame[4] end

-- Runs `build` with the origin moved, and y turned to a heading and a pitch in degrees.
function Model:at(origin, heading, pitch, build)
  local outer, h, p = self.frame, math.rad(heading), math.rad(pitch)
  local right = V(math.cos(h), -math.sin(h), 0)
  local ahead = V(math.sin(h) * math.cos(p), math.cos(h) * math.cos(p), math.sin(p))
  self.frame = {turned(outer, right), turned(outer, ahead), turned(outer, right:cross(ahead)), self:placed(origin)}
  build()
  self.frame = outer
end

-- Returns its index. u and v are in metres, unless the material is a picture of the side view.
function Model:vertex(p, n, u, v)
  local mesh, X, Y, Z, O = self.mesh, table.unpack(self.frame)
  local side, metres = mesh.material.side, mesh.material.metres or 1
  if side then u, v = (p[2] - side.back) / side.length, (side.top - p[3]) / side.height end
  -- glTF has y up and z ahead, and so x to the left.
  local x = -(X[1] * p[1] + Y[1] * p[2] + Z[1] * p[3] + O[1])
  local z = X[2] * p[1] + Y[2] * p[2] + Z[2] * p[3] + O[2]
  local y = X[3] * p[1] + Y[3] * p[2] + Z[3] * p[3] + O[3]
  local low, high = mesh.low, mesh.high
  if x < low[1] then low[1] = x end
  if y < low[2] then low[2] = y end
  if z < low[3] then low[3] = z end
  if x > high[1] then high[1] = x end
  if y > high[2] then high[2] = y end
  if z > high[3] then high[3] = z end
  local index = #mesh.vertices
  mesh.vertices[index + 1] = string.pack("<ffffffffc4", x, y, z,
    -(X[1] * n[1] + Y[1] * n[2] + Z[1] * n[3]), X[3] * n[1] + Y[3] * n[2] + Z[3] * n[3],
    X[2] * n[1] + Y[2] * n[2] + Z[2] * n[3], u / metres, v / metres, self.tint)
  return index
end

function Model:triangle(a, b, c)
  local triangles = self.mesh.triangles
  triangles[#triangles + 1] = string.pack("<I4I4I4", a, b, c)
end

-- Joins the last rings of vertices, each of `count`, which run clockwise as seen from the first.
function Model:joinRings(rings, count)
  local first = #self.mesh.vertices - rings * count
  for ring = 0, rings - 2 do
    for i = first + ring * count, first + ring * count + count - 2 do
      self:triangle(i, i + count + 1, i + 1)
      self:triangle(i, i + count, i + count + 1)
    end
  end
end

-- A flat convex polygon, anticlockwise from outside. Textures stand upright on it.
function Model:face(points)
  local normal = (points[2] - points[1]):cross(points[3] - points[2]):unit()
  local right, up = normal:across()
  local first = #self.mesh.vertices
  for i, point in ipairs(points) do
    self:vertex(point, normal, -point:dot(right), -point:dot(up))
    if i > 2 then self:triangle(first, first + i - 2, first + i - 1) end
  end
end

-- The solid between two outlines, which are anticlockwise as seen from beyond `top`.
function Model:prism(bottom, top, open)
  local under = {}
  for i = 1, #bottom do
    local following = i % #bottom + 1
    self:face{bottom[i], bottom[following], top[following], top[i]}
    under[#bottom + 1 - i] = bottom[i]
  end
  if open then return end
  self:face(top)
  self:face(under)
end

function Model:box(x0, y0, z0, x1, y1, z1)
  if x0 > x1 then x0, x1 = x1, x0 end
  if y0 > y1 then y0, y1 = y1, y0 end
  local function outline(z) return {V(x0, y0, z), V(x1, y0, z), V(x1, y1, z), V(x0, y1, z)} end
  self:prism(outline(z0), outline(z1))
end

-- A bar of rectangular section between two points, with open ends.
function Model:bar(from, to, width, height)
  local right, up = (to - from):unit():across()
  right, up = right * (width / 2), up * ((height or width) / 2)
  local function outline(at) return {at - right - up, at - right + up, at + right + up, at + right - up} end
  self:prism(outline(from), outline(to), true)
end

-- Turns a profile of {radius, distance} about an axis. It is smooth but for its sharp corners.
function Model:lathe(origin, axis, profile, sides)
  local right, up = axis:across()
  local spokes, normals, widest = {}, {}, 0
  for i = 0, sides do
    spokes[i] = right * math.cos(2 * math.pi * i / sides) + up * math.sin(2 * math.pi * i / sides)
  end
  for i = 1, #profile - 1 do
    normals[i] = V(profile[i + 1][2] - profile[i][2], profile[i][1] - profile[i + 1][1], 0):unit()
    widest = math.max(widest, profile[i][1])
  end
  local shift = origin[1] * 0.7 + origin[2] * 1.3  -- So that no two have the same stains.
  for i, own in ipairs(normals) do
    for k = 0, 1 do
      local other, radius, along = normals[i + 2 * k - 1], profile[i + k][1], profile[i + k][2]
      local normal = other and other:dot(own) > 0.75 and (other + own):unit() or own
      local centre, lean = origin + axis * along, axis * normal[2]
      for j = 0, sides do
        self:vertex(centre + spokes[j] * radius, spokes[j] * normal[1] + lean,
                    shift + 2 * math.pi * widest * j / sides, axis[3] < 0 and along - origin[3] or -along - origin[3])
      end
    end
    self:joinRings(2, sides + 1)
  end
end

local function sidesFor(radius) return radius < 0.045 and 4 or radius < 0.13 and 6 or radius < 0.5 and 10 or 16 end

function Model:tube(from, to, radius, endRadius)
  local span = to - from
  self:lathe(from, span:unit(), {{radius, 0}, {endRadius or radius, span:length()}}, sidesFor(radius))
end

-- A tube with its ends closed.
function Model:drum(from, to, radius)
  local length = (to - from):length()
  self:lathe(from, (to - from):unit(), {{0, 0}, {radius, 0}, {radius, length}, {0, length}}, sidesFor(radius))
end

-- A tube with domed ends, which reach `dome` beyond its points.
function Model:capsule(from, to, radius, dome)
  local length, profile = (to - from):length(), {}
  for i = 0, 7 do
    local angle = math.pi / 6 * (i < 4 and i or i - 1)
    profile[i + 1] = {radius * math.sin(angle), (i < 4 and 0 or length) - (dome or radius) * math.cos(angle)}
  end
  self:lathe(from, (to - from):unit(), profile, math.max(sidesFor(radius), 8))
end

function Model:ball(centre, radius) self:capsule(centre, centre:raised(0.001), radius) end

-- A smooth skin over closed rings of points, which run clockwise as seen from the first.
function Model:skin(rings)
  local count = #rings[1]
  for r, ring in ipairs(rings) do
    local before, after = rings[r - 1] or ring, rings[r + 1] or ring
    for j = 0, count do
      local i = j % count + 1
      local normal = (after[i] - before[i]):cross(ring[i % count + 1] - ring[(i - 2) % count + 1]):unit()
      self:vertex(ring[i], normal, ring[i][1] + ring[i][2], -ring[i][3])
    end
  end
  self:joinRings(#rings, count + 1)
end

-- A body along y, through sections of {y, half width, bottom, top, squareness}, which rise in y.
-- A squareness of 2 is an ellipse.
function Model:loft(sections, sides)
  local rings = {}
  for r, section in ipairs(sections) do
    local y, half, bottom, top, squareness = table.unpack(section)
    local function bulged(x) return (x < 0 and -1 or 1) * math.abs(x) ^ (2 / (squareness or 2)) end
    rings[r] = {}
    for i = 1, sides do
      local angle = 2 * math.pi * i / sides
      rings[r][i] = V(half * bulged(math.cos(angle)), y, (top + bottom + (top - bottom) * bulged(math.sin(angle))) / 2)
    end
  end
  self:skin(rings)
end

-- An animation. `turns[part]` is {axis, function of the share of the clip that gives degrees}.
function Model:clip(name, seconds, turns)
  table.insert(self.clips, {name = name, seconds = seconds, turns = turns})
end

return Model
