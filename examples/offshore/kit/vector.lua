-- Points and directions in metres: x to the right, y ahead and z up.
local Vector = {}
Vector.__index = Vector

local function V(x, y, z) return setmetatable({x, y, z}, Vector) end

function Vector.__add(a, b) return V(a[1] + b[1], a[2] + b[2], a[3] + b[3]) end
function Vector.__sub(a, b) return V(a[1] - b[1], a[2] - b[2], a[3] - b[3]) end
function Vector.__mul(a, k) return V(a[1] * k, a[2] * k, a[3] * k) end
function Vector.dot(a, b) return a[1] * b[1] + a[2] * b[2] + a[3] * b[3] end
function Vector.length(a) return math.sqrt(a:dot(a)) end
function Vector.unit(a) return a * (1 / math.max(a:length(), 1e-12)) end
function Vector.toward(a, b, share) return a + (b - a) * share end
function Vector.raised(a, metres) return V(a[1], a[2], a[3] + metres) end

function Vector.cross(a, b)
  return V(a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1])
end

-- The right and the up of something that points along a unit vector. Its right is level.
function Vector.across(ahead)
  local right = math.abs(ahead[3]) > 0.9999 and V(1, 0, 0) or V(ahead[2], -ahead[1], 0):unit()
  return right, right:cross(ahead)
end

-- Its heading, clockwise from y, and its pitch, in degrees.
function Vector.angles(a)
  return math.deg(math.atan(a[1], a[2])), math.deg(math.asin(a:unit()[3]))
end

return V
