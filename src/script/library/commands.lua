-- Files, and the program's commands with their options as the keys of a table.
local core, G = ...
local scene, settings = core.scene, G.settings
local tellurion = {}

if not core.open then
  for _, name in ipairs { "new", "open", "import", "save", "export", "attach", "add_image" } do
    scene[name] = function() core.require_trust("use scene." .. name) end
  end
  core.publish("scene", scene)
  G.tellurion = setmetatable(tellurion, { __index = function() core.require_trust("run commands") end })
  return
end

local commands, lent_name = core.commands()

local function is_numbers(value)
  return type(value) == "table" and not core.id_of("item", value) and type(value[1]) == "number"
end

-- As it would be typed.
local function word_of(value, option)
  if value == scene then return lent_name end
  if math.type(value) == "float" then return ("%.17g"):format(value) end
  if type(value) == "number" or type(value) == "string" then return tostring(value) end
  if option.type == "POS" and type(value) == "table" then
    local position = core.position_of(value)
    return ("%.12f,%.12f"):format(position[1], position[2])
  end
  if core.id_of("item", value) then return value.name end
  if not is_numbers(value) then
    core.fail(("%s cannot take a %s."):format(option.key, type(value)))
  end
  local words = {}
  for i, part in ipairs(value) do words[i] = word_of(part, option) end
  return table.concat(words, option.type == "WxH" and "x" or type(value[2]) == "string" and "" or ",")
end

local function values_of(value, option)
  local single = not option.repeats or type(value) ~= "table" or value == scene
    or core.id_of("item", value) or is_numbers(value) or value.lat
  if single then return { value } end
  if value[1] ~= nil then return value end
  local pairs_given = {}
  for i, name in ipairs(core.sorted_keys(value)) do
    pairs_given[i] = name .. "=" .. (type(value[name]) == "boolean" and tostring(value[name]) or word_of(value[name], option))
  end
  return pairs_given
end

local function bind(index, command)
  local options, positional = {}, nil
  for i = 2, #command do
    local option = command[i]
    option.key = option.name:gsub("^%-%-", ""):gsub("%-", "_")
    if option.name:find("^%-") then options[option.key] = option else positional = option end
  end
  return function(given, ...)
    if type(given) ~= "table" or given == scene then given = { given, ... } end
    local words = {}
    local function add(option, word)
      words[#words + 1] = option.name
      words[#words + 1] = word
    end
    for _, input in ipairs(given) do add(positional, word_of(input, positional)) end
    if #given == 0 and positional.name == "INPUT" then add(positional, lent_name) end
    for _, key in ipairs(core.sorted_keys(given)) do
      local option, value = options[key], given[key]
      if not option and type(value) == "boolean" and options["no_" .. key] then
        option, value = options["no_" .. key], not value
      end
      if not option then
        if math.type(key) ~= "integer" or key > #given then
          core.unknown(key, "an option of " .. command[1], core.sorted_keys(options))
        end
      elseif option.type ~= "" then
        for _, each in ipairs(values_of(value, option)) do add(option, word_of(each, option)) end
      elseif core.expect(value, "boolean", key) then
        add(option, "")
      end
    end
    return core.run_command(index, table.unpack(words))
  end
end

for index, command in ipairs(commands) do tellurion[command[1]] = bind(index, command) end

local function contents_of(path)
  local file <close>, fault = io.open(core.expect(path, "string", "A file's name"), "rb")
  local contents, cause
  if file then contents, cause = file:read("a") end
  return contents or core.fail(fault or path .. ": " .. cause)
end
core.contents_of = contents_of

function scene.new() core.open() end
function scene.open(first, ...) core.open(core.expect(first, "string", "An input"), ...) end
function scene.save(path) core.save(path) end
function scene.add_image(path) return core.add_image(contents_of(path)) end

function scene.import(...)
  return table.unpack(core.objects_of("layer", { core.import(...) }))
end

function scene.export(path, options)
  local given = { scene, path }
  for key, value in next, options or {} do given[key] = value end
  return tellurion.convert(given)
end

function scene.attach(name, source)
  if not source then name, source = name:match("[^/]*$"), contents_of(name) end
  source = source:gsub("^\xEF\xBB\xBF", "")
  local compiled, fault = load(source:gsub("^#!", "--"), "@" .. name, "t")
  if not compiled then core.fail(fault) end
  local scripts, at = settings:get("scripts") or {}, 1
  while scripts[at] and scripts[at].name ~= name do at = at + 1 end
  scripts[at] = { name = name, source = source }
  settings.scripts = scripts
end

core.publish("scene", scene)
core.publish("tellurion", tellurion)
