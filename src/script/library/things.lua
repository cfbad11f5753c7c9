-- Items, layers, the settings and the environment, as objects whose fields are their properties.
local core, G = ...
local none, fail = G.none, core.fail

local item_names, layer_names, setting_names, item_paths, environment_paths = core.names()

-- The tree of names under which a kind's properties lie. A leaf is true.
local function tree_of(names, paths, prefix)
  local root = {}
  for _, name in ipairs(names) do root[name] = true end
  for _, path in ipairs(paths) do
    local branch, leaf = root, nil
    for name in (prefix .. path):gmatch("[^.]+") do
      if leaf then
        if type(branch[leaf]) ~= "table" then branch[leaf] = {} end
        branch = branch[leaf]
      end
      leaf = name
    end
    branch[leaf] = true
  end
  return root
end

local function set_of(list, prefix)
  local set = {}
  for _, name in ipairs(list) do set[prefix .. name] = name end
  return set
end

-- Each kind has `get` and `set` for its outermost properties, and `field` for a leaf's default.
local kinds = {
  item = {
    what = "a property of an item", get = core.get_item, set = core.set_item,
    field = core.item_field, fields = set_of(item_paths, ""), exists = core.has_item,
    tree = tree_of(item_names, item_paths, ""), short = {}, methods = {},
  },
  layer = {
    what = "a property of a layer", get = core.get_layer, set = core.set_layer, fields = {},
    exists = core.has_layer, tree = tree_of(layer_names, {}, ""), short = {}, methods = {},
  },
  settings = {
    what = "a setting", get = core.get_settings, set = core.set_settings,
    field = core.environment_field, fields = set_of(environment_paths, "environment."),
    tree = tree_of(setting_names, environment_paths, "environment."), short = {}, methods = {},
  },
}
core.kinds = kinds
for _, part in ipairs { "node", "shape" } do
  for name in pairs(kinds.item.tree[part]) do
    if not kinds.item.tree[name] then kinds.item.short[name] = part end
  end
end

-- An object stands for a thing, or for a part of one, and holds nothing itself.
local targets = setmetatable({}, { __mode = "k" })
local Object = {}
local known = setmetatable({}, { __mode = "v" })

local function new_object(kind, id, path)
  local object = setmetatable({}, Object)
  targets[object] = { kind = kind, id = id, path = path }
  return object
end

-- The same thing gives the same object, so that objects can be compared and used as keys.
local function object_of(kind, id)
  if not id then return nil end
  local key = kind .. id
  local object = known[key] or new_object(kinds[kind], id, "")
  known[key] = object
  return object
end
core.object_of = object_of

function core.objects_of(kind, ids)
  for i, id in ipairs(ids) do ids[i] = object_of(kind, id) end
  return ids
end

-- Nil for anything else.
function core.id_of(kind, object)
  local target = targets[object]
  return target and target.kind == kinds[kind] and target.path == "" and target.id or nil
end

local function target_of(object)
  return targets[object] or fail("A method is called with a colon, as in lamp:set{...}.")
end

local function is_record(value)
  return type(value) == "table" and not targets[value] and rawget(value, 1) == nil
end

-- Of a table that stands for a position, or of an item or a text.
function core.position_of(value)
  if type(value) == "string" then return core.parse_place(value) end
  if core.id_of("item", value) then return core.place_of(targets[value].id, core.now()) end
  if type(value) ~= "table" then fail("A position is {lat, lon}, a place's name or an item.") end
  if not targets[value] and value.lat then return { value.lat, value.lon } end
  if #value == 3 then return { value[1], value[2], value[3], "msl" } end
  return value
end

-- Lists are no fields, so the trees lack them.
local lists = set_of({ "segments", "points", "lines", "areas", "waypoint_names", "corners" }, "")

-- The names of a path, from the thing itself, and the tree beneath it if that is known.
local function resolve(target, path)
  core.expect(path, "string", "A property's name")
  local kind, names = target.kind, {}
  for name in (target.path .. "." .. path):gmatch("[^.]+") do names[#names + 1] = name end
  if kind.short[names[1]] then table.insert(names, 1, kind.short[names[1]]) end
  if not kind.tree[names[1]] then
    local valid = core.sorted_keys(kind.tree)
    for _, more in ipairs { kind.short, kind.methods } do
      for _, name in ipairs(core.sorted_keys(more)) do valid[#valid + 1] = name end
    end
    core.unknown(names[1] or path, kind.what, valid)
  end
  local branch = kind.tree
  for i, name in ipairs(names) do
    if type(branch) ~= "table" then return names end
    if not branch[name] and not lists[name] then
      core.unknown(name, "a property of " .. names[i - 1], core.sorted_keys(branch))
    end
    branch = branch[name]
  end
  return names, branch
end

function core.full_path(object, path)
  return table.concat(resolve(target_of(object), path), ".")
end

local function read(target, names)
  local kind = target.kind
  local field = kind.fields[table.concat(names, ".")]
  -- As a field, a ring's heights would lack their datum.
  if field and names[1] ~= "shape" then return kind.field(target.id, field) end
  local value = kind.get(target.id, names[1])
  for i = 2, #names do
    if type(value) ~= "table" then return nil end
    value = value[names[i]]
  end
  if value == nil and field then return kind.field(target.id, field) end
  return value
end

local function get(object, path)
  local target = target_of(object)
  if not path and target.path == "" then return target.kind.get(target.id) end
  return read(target, (resolve(target, path or "")))
end

-- Tables with names are merged, and all else is replaced.
local function merged(old, new)
  if not is_record(new) then return new end
  local result = is_record(old) and old or {}
  for key, value in next, new do
    if value == none then result[key] = nil else result[key] = merged(result[key], value) end
  end
  return result
end

-- The file's own spelling of properties that may be given by their paths.
local function spelt(target, properties)
  core.expect(properties, "table", "The properties")
  if targets[properties] then properties = get(properties) end
  local patch = {}
  local function put(into, key, value)
    if targets[value] and targets[value].path ~= "" then value = get(value) or none end
    if not is_record(value) then
      into[key] = value
      return
    end
    if not is_record(into[key]) then into[key] = {} end
    for name, inner in next, value do put(into[key], name, inner) end
  end
  for _, path in ipairs(core.sorted_keys(properties)) do
    local names, into, value = resolve(target, path), patch, properties[path]
    for i = 1, #names - 1 do
      if not is_record(into[names[i]]) then into[names[i]] = {} end
      into = into[names[i]]
    end
    if #names == 1 and names[1] == "position" then value = core.position_of(value) end
    put(into, names[#names], value)
  end
  if target.kind ~= kinds.item then return patch end
  local position = patch.position
  if position and position[3] and patch.clamped == nil then patch.clamped = false end
  for _, part in ipairs { "model", "sound" } do
    local use = is_record(patch.node) and patch.node[part]
    if type(use) == "string" then patch.node[part] = { file = use } end
  end
  return patch
end

local function set(object, properties, value)
  local target = target_of(object)
  if type(properties) == "string" then properties = { [properties] = value == nil and none or value } end
  local patch = spelt(target, properties)
  for name, new in next, patch do
    if is_record(new) and name == "attributes" then
      -- Only those that are given are written.
      for key, inner in next, new do
        if is_record(inner) then new[key] = merged(read(target, { name, key }), inner) end
      end
    elseif is_record(new) then
      local old = target.kind.get(target.id, name)
      if name == "shape" and old and not old[next(new)] then old = nil end
      patch[name] = merged(old, new)
      if name == "shape" and not next(patch.shape) then patch.shape = none end
    end
  end
  if type(patch.map) == "string" and core.whole_map then patch.map = core.whole_map(patch.map) end
  target.kind.set(target.id, patch)
  return object
end

function Object.__index(object, key)
  local target = targets[object]
  local whole = target.path == ""
  if key == "get" then return get elseif key == "set" then return set end
  if whole and key == "id" and target.id then return target.id end
  local method = (whole or target.path == "environment") and target.kind.methods[key]
  if method then return method end
  local names, branch = resolve(target, key)
  local value, path = read(target, names), table.concat(names, ".")
  if path == "node.parent" or path == "shape.ring.follows" then
    return value ~= "0" and object_of("item", value) or nil
  end
  -- Changing a copy would do nothing, so a part is an object too.
  if (type(branch) == "table" and names[1] == "environment")
    or (is_record(value) and (next(value) or branch ~= true or path == "attributes")) then
    return new_object(target.kind, target.id, path)
  end
  return value
end

function Object.__newindex(object, key, value) set(object, key, value) end
function Object.__pairs(object) return G.pairs(get(object) or {}) end

function Object.__stored(object)
  local target = targets[object]
  return target.path == "" and target.id or get(object)
end

function Object.__tostring(object)
  local target = targets[object]
  if target.path ~= "" or not target.id then return core.text_of(get(object) or {}) end
  local noun = target.kind == kinds.item and "item" or "layer"
  if not target.kind.exists(target.id) then return "removed " .. noun end
  return ("%s %q"):format(noun, target.kind.get(target.id, "name"))
end

G.settings = new_object(kinds.settings, nil, "")
G.environment = new_object(kinds.settings, nil, "environment")

local scene, Item, Layer = {}, kinds.item.methods, kinds.layer.methods
core.scene = scene

local function id_of(kind, object)
  return core.id_of(kind, object) or fail(
    (kind == "item" and "An item" or "A layer") .. " was expected. Call methods with a colon.")
end
core.required_id = id_of

local function add_layer(parent, properties)
  if type(properties) == "string" then properties = { name = properties } end
  local patch = spelt({ kind = kinds.layer, path = "" }, properties)
  if type(patch.map) == "string" and core.whole_map then patch.map = core.whole_map(patch.map) end
  return object_of("layer", core.add_layer(parent, merged(nil, patch)))
end

function scene.add_layer(properties) return add_layer(nil, properties) end
function scene.layers() return core.objects_of("layer", core.layers()) end

function scene.layer(name)
  core.expect(name, "string", "A layer's name")
  return object_of("layer", core.layer_named(name)) or add_layer(nil, name)
end

local function add_item(layer, properties, parent)
  local patch = spelt({ kind = kinds.item, path = "" }, properties)
  if parent then patch.node = merged({ parent = parent }, patch.node or {}) end
  return object_of("item", core.add_item(layer, merged(nil, patch)))
end

local usual_layer
function scene.add(properties)
  if not (usual_layer and core.has_layer(usual_layer)) then usual_layer = scene.layer("Script").id end
  return add_item(usual_layer, properties)
end

function scene.find(name)
  core.expect(name, "string", "An item's name")
  return object_of("item", core.item_named(name) or core.has_item(name) and name)
end

function scene.item(name)
  return scene.find(name) or fail(("The scene has no item named %q."):format(name))
end

function scene.items(query) return core.objects_of("item", core.query(query or "")) end

function Layer:add(properties) return add_item(id_of("layer", self), properties) end
function Layer:add_layer(properties) return add_layer(id_of("layer", self), properties) end
function Layer:remove() core.remove_layer(id_of("layer", self)) end
function Layer:exists() return core.has_layer(id_of("layer", self)) end

function Layer:items(query)
  return core.objects_of("item", core.query(query or "", id_of("layer", self)))
end

function Layer:move(index, group)
  core.move_layer(id_of("layer", self), group and id_of("layer", group), index)
end

function Item:remove() core.remove_item(id_of("item", self)) end
function Item:exists() return core.has_item(id_of("item", self)) end
function Item:layer() return object_of("layer", core.layer_of(id_of("item", self))) end
function Item:move_to(layer) core.move_item(id_of("item", self), id_of("layer", layer)) end
function Item:where(seconds) return core.place_of(id_of("item", self), seconds or core.now()) end

function Item:add(properties)
  local id = id_of("item", self)
  -- A parent needs a node of its own.
  if not core.get_item(id, "node") then core.set_item(id, { node = {} }) end
  return add_item(core.layer_of(id), properties, id)
end

function Item:copy(changes)
  local id = id_of("item", self)
  local copy = object_of("item", core.add_item(core.layer_of(id), core.get_item(id)))
  return set(copy, changes or {})
end

function Item:contains(what)
  return core.holds(id_of("item", self), core.id_of("item", what) or core.position_of(what))
end
