-- Timers, and the events that are built on them. Times are seconds since the scene's epoch.
local core, G = ...
local expect, scene = core.expect, core.scene

local kFrameRate = 120 -- A multiple of 24, 30 and 60, so that a film's frames fall on its steps.
local kWatchInterval = 0.1

-- A binary heap. Of two timers that are due together, the older runs first.
local heap, made = {}, 0

local function before(a, b)
  if math.abs(a.due - b.due) > 1e-9 then return a.due < b.due end
  return a.number < b.number
end

local function push(timer)
  local i = #heap + 1
  while i > 1 and before(timer, heap[i // 2]) do heap[i], i = heap[i // 2], i // 2 end
  heap[i] = timer
end

local function pop()
  local first, count = heap[1], #heap - 1
  local last, i = heap[count + 1], 1
  heap[count + 1] = nil
  while 2 * i <= count do
    local child = 2 * i < count and before(heap[2 * i + 1], heap[2 * i]) and 2 * i + 1 or 2 * i
    if not before(heap[child], last) then break end
    heap[i], i = heap[child], child
  end
  if count > 0 then heap[i] = last end
  return first
end

local function handle_of(entry)
  return setmetatable({ cancel = function() entry.cancelled = true end },
    { __tostring = function() return "timer" end })
end

local function schedule(due, action, interval)
  made = made + 1
  local timer = { due = math.max(due, core.now()), action = action, number = made, interval = interval }
  timer.first, timer.rounds = timer.due, 0
  expect(action, "function", "What is to be done")
  push(timer)
  if not interval then core.expect_timer(timer.due) end
  return handle_of(timer)
end

function core.next_timer()
  while heap[1] and heap[1].cancelled do pop() end
  return heap[1] and heap[1].due
end

function core.run_timer()
  local timer = pop()
  timer.action(timer.due)
  -- One that has failed does not run again.
  if timer.interval then
    timer.rounds = timer.rounds + 1
    timer.due = timer.first + timer.rounds * timer.interval
    push(timer)
  end
end

local seconds_of = G.clock.seconds
function G.at(time, action) return schedule(expect(seconds_of(time), "number", "The time"), action) end

function G.after(seconds, action)
  return schedule(core.now() + expect(seconds, "number", "The delay"), action)
end

function G.every(seconds, action)
  if expect(seconds, "number", "The interval") < 1e-3 then
    core.fail("The interval must be a millisecond or more.")
  end
  return schedule(core.now() + seconds, action, seconds)
end

function G.on_frame(action, rate)
  if expect(rate or kFrameRate, "number", "The rate") <= 0 or (rate or 0) > 1000 then
    core.fail("The rate must be above 0, and at most 1000 a second.")
  end
  return schedule(core.now(), action, 1 / (rate or kFrameRate))
end

local sequences = setmetatable({}, { __mode = "k" })

function G.sequence(body)
  expect(body, "function", "A sequence")
  local state = {}
  local thread = coroutine.create(function()
    local ok, fault = xpcall(body, core.locate)
    if not ok then error(fault, 0) end
  end)
  sequences[thread] = true
  local function resume()
    if state.cancelled then return end
    local ok, outcome = coroutine.resume(thread)
    if not ok then error(outcome, 0) end
    if coroutine.status(thread) ~= "dead" then schedule(core.now() + (outcome or 0), resume) end
  end
  schedule(core.now(), resume)
  return handle_of(state)
end

function G.wait(condition)
  if not sequences[coroutine.running()] then core.fail("wait works only within a sequence.") end
  if type(condition) ~= "function" then
    coroutine.yield(expect(condition, "number", "The time to wait"))
    return
  end
  while not condition() do coroutine.yield(kWatchInterval) end
end

-- `who` is an item, a list of them, a layer or a search. By default it is every entity.
local function watched(who)
  if core.id_of("item", who) then return { who } end
  if type(who) == "table" and not core.id_of("layer", who) then return who end
  local entities = {}
  for _, item in ipairs(type(who) == "table" and who:items() or scene.items(who)) do
    if core.is_entity(item.id) then entities[#entities + 1] = item end
  end
  return entities
end

local function on_crossing(inward)
  return function(area, who, action)
    if not action then who, action = nil, who end
    local area_id, inside = core.required_id("item", area), nil
    expect(action, "function", "What is to be done")
    area:contains { 0, 0 } -- It refuses what has no inside.
    return schedule(core.now(), function(seconds)
      local was = inside
      inside = {}
      for _, item in ipairs(watched(who)) do
        local id = core.required_id("item", item)
        if core.has_item(id) and core.has_item(area_id) then
          inside[id] = core.holds(area_id, id)
          if was and inside[id] == inward and (was[id] or false) ~= inward then action(item, seconds) end
        end
      end
    end, kWatchInterval)
  end
end
G.on_enter, G.on_leave = on_crossing(true), on_crossing(false)

local function listeners()
  local list = {}
  local function listen(action)
    local entry = { action = expect(action, "function", "What is to be done") }
    list[#list + 1] = entry
    return handle_of(entry)
  end
  return listen, function(value)
    for i = 1, #list do
      if not list[i].cancelled then list[i].action(value) end
    end
  end
end

local tell_selection
G.on_click, core.clicked = listeners()
G.on_select, tell_selection = listeners()

function scene.selection() return core.objects_of("item", core.selection()) end
function scene.select(items) core.select(core.id_of("item", items) and { items } or items or {}) end
function core.selected() tell_selection(scene.selection()) end
