-- A jointed figure 1.8 m tall, in coveralls and a helmet, who stands, walks or runs.
local V = require "kit.vector"
local M = require "materials"

local SKIN, TAPE, PITCH = 0xd8a080, 0xe8ecec, V(1, 0, 0)

local function limb(m, length, radius, taped)
  m:use(M.cloth, M.ORANGE):capsule(V(0, 0, -length), V(0, 0, 0), radius)
  if taped then m:use(M.cloth, TAPE):tube(V(0, 0, -0.6 * length), V(0, 0, -0.6 * length + 0.05), radius + 0.012) end
end

-- The angles are in degrees.
local function gait(m, name, seconds, stride, knee, elbow, lean)
  local turns = {trunk = {PITCH, function(share) return -lean * (1 + 0.2 * math.sin(4 * math.pi * share)) end}}
  for side, phase in pairs{left = 0, right = math.pi} do
    local function swing(share, lead) return math.sin(2 * math.pi * share + phase + lead) end
    turns[side .. " thigh"] = {PITCH, function(share) return stride * swing(share, 0) + lean end}
    turns[side .. " shin"] = {PITCH, function(share) return -knee * (0.55 + 0.45 * swing(share, 1.9)) ^ 1.5 end}
    turns[side .. " arm"] = {PITCH, function(share) return -stride * swing(share, 0) end}
    turns[side .. " forearm"] = {PITCH, function(share) return elbow * (1 - 0.2 * swing(share, 0)) end}
  end
  m:clip(name, seconds, turns)
end

return function(m)
  m:part("trunk", "body", V(0, 0, 0.95))
  m:at(V(0, 0, 0), 0, 90, function()
    m:use(M.cloth, M.ORANGE):loft({{-0.12, 0.05, -0.04, 0.04}, {-0.05, 0.18, -0.11, 0.12, 2.6}, {0.15, 0.165, -0.11, 0.1, 2.6},
                                   {0.4, 0.2, -0.135, 0.12, 2.8}, {0.52, 0.19, -0.09, 0.1, 2.6}, {0.58, 0.05, -0.05, 0.05}}, 12)
    m:use(M.cloth, TAPE):loft({{0.27, 0.192, -0.132, 0.12, 2.8}, {0.33, 0.2, -0.138, 0.124, 2.8}}, 12)
    m:use(M.cloth, M.BLACK):loft({{0.06, 0.182, -0.12, 0.118, 2.6}, {0.11, 0.178, -0.12, 0.114, 2.6}}, 12)
  end)
  m:use(M.cloth, SKIN):capsule(V(0, 0.015, 0.66), V(0, 0.015, 0.73), 0.088)
  m:use(M.cloth, M.BLACK):box(-0.07, 0.06, 0.7, 0.07, 0.108, 0.735)
  m:use(M.cloth):lathe(V(0, 0.02, 0.75), V(0, 0, 1), {{0, 0}, {0.145, 0}, {0.115, 0.02}, {0.105, 0.07}, {0.065, 0.115}, {0, 0.13}}, 10)
  for _, side in ipairs{{"left", -1}, {"right", 1}} do
    local name, x = table.unpack(side)
    m:part(name .. " thigh", "body", V(0.095 * x, 0, 0.92))
    limb(m, 0.42, 0.088)
    m:part(name .. " shin", name .. " thigh", V(0, 0, -0.43))
    limb(m, 0.36, 0.07, true)
    m:use(M.cloth, M.BLACK):capsule(V(0, -0.02, -0.43), V(0, 0.14, -0.435), 0.058)
    m:part(name .. " arm", "trunk", V(0.235 * x, 0, 0.48))
    limb(m, 0.28, 0.06, true)
    m:part(name .. " forearm", name .. " arm", V(0, 0, -0.29))
    limb(m, 0.22, 0.05)
    m:use(M.cloth, M.YELLOW):ball(V(0, 0, -0.3), 0.05)
  end
  gait(m, "stand", 4, 1.5, 3, 12, 1)
  gait(m, "walk", 1.1, 22, 50, 22, 3)
  gait(m, "run", 0.68, 40, 100, 85, 11)
end
