-- Lua's pattern matcher backtracks in C, where no limit can stop it. So a search that could be long
-- is first walked through here, step for step, under the script's time limit. If that walk ends,
-- the real search is far quicker still.
local core = ...
local byte, sub, find, match, gmatch, gsub =
  string.byte, string.sub, string.find, string.match, string.gmatch, string.gsub

local kQuick = 1e6 -- Steps of the real matcher that need no walk.

-- The index after the single character or class that starts at j, or nil if that is malformed.
local function class_end(p, j)
  local c = sub(p, j, j)
  if c == "%" then return j < #p and j + 2 or nil end
  if c ~= "[" then return j + 1 end
  j = j + (sub(p, j + 1, j + 1) == "^" and 2 or 1)
  repeat
    if j > #p then return nil end
    j = j + (sub(p, j, j) == "%" and 2 or 1)
  until sub(p, j, j) == "]"
  return j + 1
end

-- A function that gives the index after a match from i, false if there is none, or true where the
-- real matcher raises an error.
local function walker(s, p, first)
  local n, starts, ends, classes = #s, {}, {}, {}
  local function fits(i, j, after)
    if i > n then return false end
    local key = j * 256 + byte(s, i)
    if classes[key] == nil then
      classes[key] = find(s, "^" .. sub(p, j, after - 1) .. "()", i) ~= nil
    end
    return classes[key]
  end
  local function walk(i, j)
    if j > #p then return i end
    local c, d = sub(p, j, j), sub(p, j + 1, j + 1)
    if c == "(" then
      local level = #starts + 1
      if level > 32 then return true end
      starts[level], ends[level] = i, d == ")" and "position"
      local found = walk(i, j + (d == ")" and 2 or 1))
      if not found then starts[level] = nil end
      return found
    elseif c == ")" then
      local level = #starts
      while level > 0 and ends[level] do level = level - 1 end
      if level == 0 then return true end
      ends[level] = i
      local found = walk(i, j + 1)
      if not found then ends[level] = false end
      return found
    elseif c == "$" and j == #p then
      return i > n and i
    elseif c == "%" and (d == "b" or d == "f") then
      if d == "f" and sub(p, j + 2, j + 2) ~= "[" then return true end
      local after = d == "b" and j + 4 or class_end(p, j + 2)
      if not after or after > #p + 1 then return true end
      local _, last = find(s, "^" .. sub(p, j, after - 1), i)
      return last ~= nil and walk(last + 1, after)
    elseif c == "%" and find(d, "%d") then
      local level = tonumber(d)
      if not starts[level] or not ends[level] then return true end
      if ends[level] == "position" then return false end
      local text = sub(s, starts[level], ends[level] - 1)
      return sub(s, i, i + #text - 1) == text and walk(i + #text, j + 2)
    end
    local after = class_end(p, j)
    if not after then return true end
    local repeats = sub(p, after, after)
    if repeats == "?" then
      return fits(i, j, after) and walk(i + 1, after + 1) or walk(i, after + 1)
    elseif repeats == "-" then
      while true do
        local found = walk(i, after + 1)
        if found or not fits(i, j, after) then return found end
        i = i + 1
      end
    elseif repeats == "*" or repeats == "+" then
      local last = i
      while fits(last, j, after) do last = last + 1 end
      for from = last, repeats == "+" and i + 1 or i, -1 do
        local found = walk(from, after + 1)
        if found then return found end
      end
      return false
    end
    return fits(i, j, after) and walk(i + 1, after)
  end
  return function(i)
    starts, ends = {}, {}
    return walk(i, first)
  end
end

local function text_of(value)
  return type(value) == "number" and value .. "" or value
end

-- `most` is the number of matches that are wanted.
local function rehearse(s, p, from, most, anchors)
  s, p, from = text_of(s), text_of(p), math.tointeger(tonumber(from or 1))
  if type(s) ~= "string" or type(p) ~= "string" or not from then return end
  if #p > 1000 then core.require_trust("use a pattern of over 1,000 characters") end
  local _, choices = gsub(p, "[*+?-]", "")
  local _, scans = gsub(p, "%%[b%d]", "")
  if (#s + 2.0) ^ (1 + choices + math.min(scans, 1)) * #p < kQuick then return end

  local anchored = anchors and sub(p, 1, 1) == "^"
  local walk = walker(s, p, anchored and 2 or 1)
  local i, last = math.max(from < 0 and #s + from + 1 or from, 1), nil
  while i <= #s + 1 and most > 0 do
    local found = walk(i)
    if found == true or anchored then return end
    if found and found ~= last then i, last, most = found, found, most - 1 else i = i + 1 end
  end
end

local function check_copying(a, b, most)
  a, b = text_of(a), text_of(b)
  if type(a) == "string" and type(b) == "string" and (#a + 0.0) * #b > most then
    core.require_trust("search or replace in so long a text")
  end
end

function string.find(s, p, from, plain)
  if plain then check_copying(s, p, 1e10) else rehearse(s, p, from, 1, true) end
  return find(s, p, from, plain)
end

function string.match(s, p, from)
  rehearse(s, p, from, 1, true)
  return match(s, p, from)
end

function string.gmatch(s, p, from)
  rehearse(s, p, from, math.huge, false)
  return gmatch(s, p, from)
end

function string.gsub(s, p, replacement, most)
  rehearse(s, p, 1, math.huge, true)
  check_copying(s, replacement, 1e9)
  local kind, replace = type(replacement), replacement
  -- Lua checks the limits only while it runs Lua.
  if kind == "function" then replace = function(...) return (replacement(...)) end end
  if kind == "table" then replace = function(key) return replacement[key] end end
  return gsub(s, p, replace, most)
end
