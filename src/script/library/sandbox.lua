-- What is left of the standard library for a script without trust. Limits are checked by a hook,
-- between Lua's instructions, so nothing may loop for long in C or run while hooks are off.
local core, G = ...

G.dofile, G.loadfile, G.collectgarbage, G.warn, string.dump = nil, nil, nil, nil, nil

local withheld = { io = 1, os = 1, debug = 1, package = 1, require = 1, dofile = 1, loadfile = 1 }
setmetatable(G, {
  __index = function(_, name)
    if withheld[name] then core.require_trust("use " .. name) end
  end,
})

-- A binary chunk can corrupt memory.
function G.load(chunk, name, _, ...)
  local source = type(chunk) == "function" and function() return chunk() end or chunk
  return load(source, name, "t", ...)
end

-- Hooks are off in a finaliser.
function G.setmetatable(object, meta)
  if type(meta) == "table" and rawget(meta, "__gc") ~= nil then core.require_trust("use __gc") end
  return setmetatable(object, meta)
end

-- And in the handler of an error that a hook has raised.
function G.xpcall(body, handler, ...)
  return xpcall(body, function(...)
    if not core.halted() then return handler(...) end
  end, ...)
end

-- And in a coroutine that such an error has killed, so its variables must close before it dies.
local function passed_on(ok, ...)
  if ok then return ... end
  error((...), 0)
end
for _, name in ipairs { "create", "wrap" } do
  local make = coroutine[name]
  coroutine[name] = function(body)
    if type(body) ~= "function" then core.fail("coroutine." .. name .. " takes a function.") end
    return make(function(...) return passed_on(pcall(body, ...)) end)
  end
end

local rep = string.rep
function string.rep(text, count, separator)
  if text == "" and (separator or "") == "" then return "" end
  return rep(text, count, separator)
end

-- A table can claim any length, so these loop in Lua.
local concat, sort, unpack = table.concat, table.sort, table.unpack

local function move(from, first, last, to, target)
  target = target or from
  local start, finish, step = 0, last - first, 1
  if to > first and rawequal(target, from) then start, finish, step = finish, 0, -1 end
  for i = start, finish, step do target[to + i] = from[first + i] end
  return target
end
table.move = move

function table.insert(list, ...)
  local count, at, value = #list, ...
  if select("#", ...) == 1 then at, value = count + 1, at end
  if at < 1 or at > count + 1 then core.fail("table.insert: the position is out of bounds.") end
  move(list, at, count, at + 1)[at] = value
end

function table.remove(list, at)
  local count = #list
  at = at or count
  if at ~= count and (at < 1 or at > count + 1) then
    core.fail("table.remove: the position is out of bounds.")
  end
  local value = list[at]
  move(list, at + 1, count, at)[math.max(at, count)] = nil
  return value
end

function table.concat(list, separator, first, last)
  first, last = first or 1, last or #list
  return concat(move(list, first, last, first, {}), separator, first, last)
end

function table.unpack(list, first, last)
  first, last = first or 1, last or #list
  return unpack(move(list, first, last, first, {}), first, last)
end

function table.sort(list, before)
  local count = #list
  local copy = {}
  for i = 1, count do
    copy[i] = list[i]
    if copy[i] == nil then core.fail("table.sort: the list has a gap.") end
  end
  sort(copy, function(a, b)
    if before then return (before(a, b)) end
    return a < b
  end)
  move(copy, 1, count, 1, list)
end
