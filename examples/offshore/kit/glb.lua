-- Writes a model as binary glTF 2.0.
local FLOAT, BYTE, INDEX, STRIDE, KEYS = 5126, 5121, 5125, 36, 16

local function json(value)
  if type(value) == "string" then return '"' .. value .. '"' end
  if math.type(value) == "float" then return ("%.9g"):format((("f"):unpack(("f"):pack(value)))) end
  if type(value) ~= "table" then return tostring(value) end
  local members = {}
  for key, member in pairs(value) do
    if value[1] then
      members[key] = json(member)
    elseif type(member) ~= "table" or next(member) then  -- glTF allows no empty list.
      table.insert(members, json(key) .. ":" .. json(member))
    end
  end
  if value[1] then return "[" .. table.concat(members, ",") .. "]" end
  table.sort(members)
  return "{" .. table.concat(members, ",") .. "}"
end

local function padded(bytes, filler) return bytes .. filler:rep(-#bytes % 4) end

local Document = {}
Document.__index = Document

-- Returns its index in that list.
function Document:add(list, entry)
  self.root[list] = self.root[list] or {}
  table.insert(self.root[list], entry)
  return #self.root[list] - 1
end

function Document:view(bytes, stride)
  table.insert(self.data, padded(bytes, "\0"))
  local offset = self.size
  self.size = offset + #self.data[#self.data]
  return self:add("bufferViews", {buffer = 0, byteOffset = offset, byteLength = #bytes, byteStride = stride})
end

function Document:texture(picture)
  if not picture then return nil end
  self.known[picture] = self.known[picture] or
      self:add("textures", {source = self:add("images", {bufferView = self:view(picture), mimeType = "image/png"})})
  return {index = self.known[picture]}
end

function Document:material(material)
  self.known[material] = self.known[material] or self:add("materials", {
    pbrMetallicRoughness = {
      baseColorFactor = {1, 1, 1, material.opacity or 1}, baseColorTexture = self:texture(material.colours),
      metallicFactor = material.metallic or 0, roughnessFactor = material.roughness,
    },
    normalTexture = self:texture(material.normals), emissiveFactor = material.emission,
    alphaMode = material.opacity and "BLEND", doubleSided = material.doubleSided,
  })
  return self.known[material]
end

function Document:primitive(mesh)
  local view = self:view(table.concat(mesh.vertices), STRIDE)
  local function attribute(offset, kind, component, low, high)
    return self:add("accessors", {bufferView = view, byteOffset = offset, type = kind, componentType = component,
                                  normalized = component == BYTE, count = #mesh.vertices, min = low, max = high})
  end
  return {
    attributes = {POSITION = attribute(0, "VEC3", FLOAT, mesh.low, mesh.high), NORMAL = attribute(12, "VEC3", FLOAT),
                  TEXCOORD_0 = attribute(24, "VEC2", FLOAT), COLOR_0 = attribute(32, "VEC4", BYTE)},
    indices = self:add("accessors", {bufferView = self:view(table.concat(mesh.triangles)), type = "SCALAR",
                                     componentType = INDEX, count = 3 * #mesh.triangles}),
    material = self:material(mesh.material),
  }
end

function Document:rotation(seconds, axis, degreesAt)
  local times, turns = {}, {}
  for key = 0, KEYS do
    local half = math.rad(degreesAt(key / KEYS)) / 2
    local sine = math.sin(half)
    times[key + 1] = string.pack("<f", seconds * key / KEYS)
    turns[key + 1] = string.pack("<ffff", -axis[1] * sine, axis[3] * sine, axis[2] * sine, math.cos(half))
  end
  local function keys(values, kind, low, high)
    return self:add("accessors", {bufferView = self:view(table.concat(values)), type = kind, componentType = FLOAT,
                                  count = #values, min = low, max = high})
  end
  return {input = keys(times, "SCALAR", {0}, {seconds}), output = keys(turns, "VEC4")}
end

return function(model)
  local root = {asset = {version = "2.0", generator = "Tellurion"}, scene = 0, scenes = {{nodes = {0}}}}
  local document, nodes = setmetatable({root = root, data = {}, size = 0, known = {}}, Document), {}
  for _, part in ipairs(model.parts) do
    local primitives = {}
    for _, mesh in ipairs(part.meshes) do
      if mesh.triangles[1] then table.insert(primitives, document:primitive(mesh)) end
    end
    nodes[part.name] = document:add("nodes", {
      name = part.name, translation = {-part.origin[1], part.origin[3], part.origin[2]}, children = {},
      mesh = primitives[1] and document:add("meshes", {primitives = primitives}),
    })
    if part.parent then table.insert(root.nodes[nodes[part.parent] + 1].children, nodes[part.name]) end
  end
  for _, clip in ipairs(model.clips) do
    local samplers, channels = {}, {}
    for _, part in ipairs(model.parts) do
      if clip.turns[part.name] then
        table.insert(channels, {sampler = #samplers, target = {node = nodes[part.name], path = "rotation"}})
        table.insert(samplers, document:rotation(clip.seconds, table.unpack(clip.turns[part.name])))
      end
    end
    document:add("animations", {name = clip.name, samplers = samplers, channels = channels})
  end
  root.buffers = {{byteLength = document.size}}
  local text = padded(json(root), " ")
  return string.pack("<c4I4I4I4c4", "glTF", 2, 28 + #text + document.size, #text, "JSON") .. text
      .. string.pack("<I4c4", document.size, "BIN") .. table.concat(document.data)
end
