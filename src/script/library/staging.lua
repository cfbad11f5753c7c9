-- Keyframes, tracks, the weather, the clock, the camera, the film and bookmarks.
local core, G = ...
local settings, environment, none = G.settings, G.environment, G.none
local scene, position_of, expect = core.scene, core.position_of, core.expect
local Item, Settings = core.kinds.item.methods, core.kinds.settings.methods

-- The object that holds the keyframes, and the property's path from there.
local function keyed(object, property)
  if core.id_of("item", object) then return object, core.full_path(object, property) end
  return settings, (core.full_path(environment, property):gsub("^environment%.", ""))
end

local function channel_of(channels, path)
  for index, channel in ipairs(channels) do
    if channel.property == path then return channel, index end
  end
end

local function animate(object, property, keys, options)
  local owner, path = keyed(object, property)
  options = options or {}
  for name in next, options do
    if name ~= "repeats" and name ~= "easing" then
      core.unknown(name, "an option of animate", { "easing", "repeats" })
    end
  end
  local channels, patch, spelt = owner:get("animation") or {}, {}, {}
  local _, index = channel_of(channels, path)
  if index then table.remove(channels, index) end
  for i, key in ipairs(keys or {}) do
    local value = expect(key, "table", "A keyframe")[2]
    if path == "position" then
      value = position_of(value)
      if value[3] then patch.clamped = false end
    end
    spelt[i] = { key[1], value, key[3] or options.easing }
  end
  if #spelt > 0 then
    table.insert(channels, index or #channels + 1,
      { property = path, keys = spelt, repeats = options.repeats })
    -- Keyframes do nothing to a part that is lacking.
    if path:find("^node%.") and not owner:get("node") then patch.node = {} end
  end
  patch.animation = #channels > 0 and channels or none
  owner:set(patch)
  return object
end

local function key(object, property, seconds, value, easing)
  expect(seconds, "number", "A keyframe's time")
  local owner, path = keyed(object, property)
  local channel = channel_of(owner:get("animation") or {}, path) or { keys = {} }
  local keys, at = channel.keys, 1
  while keys[at] and keys[at][1] < seconds - 1e-3 do at = at + 1 end
  if keys[at] and keys[at][1] <= seconds + 1e-3 then table.remove(keys, at) end
  table.insert(keys, at, { seconds, value, easing })
  return animate(object, property, keys, { repeats = channel.repeats })
end

Item.animate, Settings.animate, Item.key, Settings.key = animate, animate, key, key

function Settings:weather(name)
  core.weather(expect(name, "string", 'The weather, as in environment:weather("storm"),'))
  return self
end

local clock = {}
function clock.now() return core.now() end

function clock.time(seconds)
  local time = core.epoch() + (seconds or core.now())
  -- A file spells a time as text only if that is exact.
  return core.time_text(math.floor(time * 1000 + 0.5) / 1000)
end

function clock.seconds(time, place)
  if type(time) == "number" then return time end
  return core.parse_time(time, place and position_of(place)) - core.epoch()
end

function clock.start(time, place)
  settings:set { epoch = core.parse_time(time, place and position_of(place)), time = none }
  core.set_now(0, false)
end

function clock.set(time, place)
  local seconds = clock.seconds(time, place)
  core.set_now(seconds, true)
  settings.time = core.epoch() + seconds
end

function clock.advance(seconds) clock.set(core.now() + expect(seconds, "number", "The step")) end
core.publish("clock", clock)

function Item:travel(stops)
  local fixes, patch = {}, {}
  for i, stop in ipairs(expect(stops, "table", "The stops")) do
    local position = position_of(expect(stop, "table", "A stop")[2])
    if position[3] then patch.clamped = false end
    fixes[i] = { core.epoch() + clock.seconds(stop[1]), position }
  end
  patch.track = { segments = { fixes } }
  return self:set(patch)
end

local geo = {}
geo.position = position_of
function geo.distance(from, to) return (core.course(position_of(from), position_of(to))) end
function geo.bearing(from, to) return (select(2, core.course(position_of(from), position_of(to)))) end
function geo.ground(place) return core.ground(position_of(place)) end

function geo.destination(from, bearing, metres)
  from = position_of(from)
  local place = core.destination(from, bearing, metres)
  return { place[1], place[2], from[3], from[4] }
end

function geo.offset(from, east, north, up)
  from = position_of(from)
  local place = geo.destination(from, math.deg(math.atan(east, north)), math.sqrt(east ^ 2 + north ^ 2))
  if up then place[3], place[4] = (from[3] or 0) + up, from[4] or "agl" end
  return place
end
core.publish("geo", geo)

local camera = {}
function camera.get() return core.camera() end

-- A camera as the file spells it is taken as it is.
function camera.view(view)
  if expect(view, "table", "A view").place then return view end
  local request = {}
  for name, value in next, view do request[name] = value end
  if type(view.altitude) == "number" then request.altitude = { view.altitude, "msl" } end
  for _, name in ipairs { "at", "look_at" } do
    local position = view[name] and position_of(view[name])
    request[name] = position and { position[1], position[2] }
    if name == "at" and position and position[3] and not view.altitude then
      request.altitude = { position[3], position[4] }
    end
  end
  return core.aim(request)
end

function camera.set(view) core.set_settings(nil, { camera = camera.view(view) }) end
core.publish("camera", camera)

local film = {}
function film.shots() return settings:get("film") or {} end
function film.clear() settings.film = nil end

function film.add(given)
  local shot, shots = {}, film.shots()
  for name, value in next, expect(given, "table", "A shot") do shot[name] = value end
  if shot.place then shot.place = position_of(shot.place) end
  if shot.start then shot.start = core.epoch() + clock.seconds(shot.start) end
  shot.keys = {}
  for i, each in ipairs(given.keys or {}) do
    shot.keys[i] = { at_s = each[1] or each.at_s, camera = camera.view(each[2] or each.camera), name = each.name }
  end
  shots[#shots + 1] = shot
  settings.film = shots
end
core.publish("film", film)

function scene.bookmarks() return core.bookmarks() end

function scene.remove_bookmark(name)
  for _, bookmark in ipairs(core.bookmarks()) do
    if bookmark.name == name then core.remove_bookmark(bookmark.id) end
  end
end

function scene.bookmark(name, view)
  local chosen = view and camera.view(view) or camera.get()
  scene.remove_bookmark(expect(name, "string", "A bookmark's name"))
  core.add_bookmark(name, chosen)
end
