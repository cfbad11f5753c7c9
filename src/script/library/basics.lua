-- Printing, a script's start and end, and what the rest of the library shares.
local core, G = ...

local none = core.null()
G.none = none

function core.expect(value, kind, what)
  if type(value) ~= kind then
    core.fail(("%s must be a %s, not %s."):format(what, kind, type(value)))
  end
  if kind == "number" and value - value ~= 0 then core.fail(what .. " must be finite.") end
  return value
end

local rank = { number = 1, string = 2, boolean = 3 }
local function order_of(key)
  local meta = getmetatable(key)
  local stored = type(key) == "table" and type(meta) == "table" and meta.__stored
  if stored then return 4, tostring(stored(key)) end
  return rank[type(key)] or 5, type(key) == "boolean" and tostring(key) or key
end

function core.sorted_keys(list)
  local keys = {}
  for key in next, list do keys[#keys + 1] = key end
  table.sort(keys, function(a, b)
    local rank_a, value_a = order_of(a)
    local rank_b, value_b = order_of(b)
    if rank_a ~= rank_b or rank_a == 5 then return rank_a < rank_b end
    return value_a < value_b
  end)
  return keys
end

function core.unknown(name, what, valid)
  core.fail(('"%.80s" is not %s. Use one of %s.'):format(
    tostring(name):gsub("\0", " "), what, table.concat(valid, ", ")))
end

-- Publishes a table of functions, in which a wrong name is an error.
function core.publish(name, members)
  local function refuse(_, key) core.unknown(key, "part of " .. name, core.sorted_keys(members)) end
  G[name] = setmetatable(members, { __index = refuse, __newindex = refuse })
  return members
end

local kWidth, kDeepest = 80, 8
local function shown(value, indent, open)
  if value == none then return "none" end
  if type(value) == "string" and indent ~= "" then return (("%q"):format(value):gsub("\n", "n")) end
  local meta = getmetatable(value)
  if type(value) ~= "table" or (type(meta) == "table" and meta.__tostring) then
    return tostring(value)
  end
  if open[value] or #indent > 2 * kDeepest then return "{...}" end
  open[value] = true
  local parts, inner = {}, indent .. "  "
  for index, key in ipairs(core.sorted_keys(value)) do
    local label = key == index and ""
      or type(key) == "string" and key:find("^[%a_][%w_]*$") and key .. " = "
      or "[" .. shown(key, inner, open) .. "] = "
    parts[index] = label .. shown(rawget(value, key), inner, open)
  end
  open[value] = nil
  local line = "{" .. table.concat(parts, ", ") .. "}"
  if #line + #indent <= kWidth then return line end
  return "{\n" .. inner .. table.concat(parts, ",\n" .. inner) .. "\n" .. indent .. "}"
end

function core.text_of(value) return shown(value, "", {}) end

function G.print(...)
  local parts = table.pack(...)
  for i = 1, parts.n do parts[i] = core.text_of(parts[i]) end
  core.print(table.concat(parts, "\t"))
end

local print = G.print
function core.print_values(...)
  if select("#", ...) > 0 then print(...) end
end

if rawget(G, "os") then
  function os.exit(status)
    core.exit(status == false and 1 or math.tointeger(status) or 0)
  end
end

function core.run_file(body, file, folder, ...)
  G.arg = { [0] = file, folder = folder, ... }
  local path = folder .. "/?.lua;"
  if not package.path:find(path, 1, true) then package.path = path .. package.path end
  body(...)
end

-- Every run of a scene's script must go alike, and Lua's order of keys differs from run to run.
if core.is_carried() then
  local seed = math.randomseed
  seed(1)
  function math.randomseed(a, b) return seed(a or 1, b or 0) end

  function G.pairs(list)
    local meta = getmetatable(list)
    if type(list) ~= "table" or (type(meta) == "table" and meta.__pairs) then return pairs(list) end
    local keys, i = core.sorted_keys(list), 0
    return function()
      repeat i = i + 1 until keys[i] == nil or rawget(list, keys[i]) ~= nil
      if keys[i] ~= nil then return keys[i], rawget(list, keys[i]) end
    end, list, nil
  end
end
