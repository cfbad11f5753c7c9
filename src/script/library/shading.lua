-- The user's own materials and passes. A shader's fields are its parameters, and nothing else.
local core, G = ...

if not core.add_shader then
  G.shading = setmetatable({}, { __index = function() core.require_trust("use shaders") end })
  return
end

local shading = {}
local names = setmetatable({}, { __mode = "k" })
local Shader = {
  __index = function(shader, key) return core.get_parameter(names[shader], key) end,
  __newindex = function(shader, key, value) core.set_parameter(names[shader], key, value) end,
  __tostring = function(shader) return ('shader "%s"'):format(names[shader]) end,
}

local function name_of(shader)
  return names[shader] or core.expect(shader, "string", "A shader's name")
end

function shading.get(name)
  name = name_of(name)
  core.parameters(name)
  local shader = setmetatable({}, Shader)
  names[shader] = name
  return shader
end

local function check(value, what, valid)
  for _, one in ipairs(valid) do
    if one == value then return end
  end
  core.unknown(value, what, valid)
end

local function adder(kind, keys)
  return function(given)
    for key in next, core.expect(given, "table", "A " .. kind) do check(key, "a key of a " .. kind, keys) end
    local name = core.expect(given.name, "string", "A shader's name")
    if (given.file == nil) == (given.source == nil) then
      core.fail(('The %s "%s" needs either a file or a source.'):format(kind, name))
    end
    if given.alpha ~= nil then check(given.alpha, "an alpha", { "opaque", "masked", "transparent" }) end
    local source = given.file and core.contents_of(given.file) or core.expect(given.source, "string", "A source")
    core.add_shader(kind, name, given.file or ('%s "%s"'):format(kind, name), source, given.alpha)
    local shader = shading.get(name)
    local values = core.expect(given.parameters or {}, "table", "Parameters")
    for _, key in ipairs(core.sorted_keys(values)) do shader[key] = values[key] end
    return shader
  end
end

shading.material = adder("material", { "alpha", "file", "name", "parameters", "source" })
shading.pass = adder("pass", { "file", "name", "parameters", "source" })

function shading.parameters(shader) return core.parameters(name_of(shader)) end
function shading.remove(shader) core.remove_shader(name_of(shader)) end
function shading.enable(shader, on)
  core.enable_shader(name_of(shader), on == nil or core.expect(on, "boolean", "The switch"))
end

core.publish("shading", shading)
