// What only a trusted script has: files, and the program's commands.

#include "engine/bundle/scene_files.h"
#include "engine/open_scene.h"
#include "engine/scene_inputs.h"
#include "scene/edits.h"
#include "scene/laydown.h"
#include "scene/orbit.h"
#include "scene/scene_file.h"
#include "script/bindings.h"
#include "script/lua_json.h"

namespace tellurion::script {
namespace {

using namespace scene;
using scene::Layer;

constexpr PropertySet kAll = ~PropertySet{0};

std::vector<std::string> textsFrom(lua_State* lua, int first) {
  std::vector<std::string> texts;
  for (int i = first; i <= lua_gettop(lua); ++i) texts.push_back(textAt(lua, i));
  return texts;
}

// As a command, so that it can be undone.
Command replacing(const Scene& old, const Scene& next) {
  std::vector<Command> steps;
  for (const FlatLayer& flat : flatLayers(old))
    steps.push_back(editLayer(old, flat.layer->id, [](Layer& layer) { layer.locked = false; }));
  for (const Layer& layer : old.layers) steps.push_back(removeLayer(layer.id));
  for (const Bookmark& bookmark : old.bookmarks) steps.push_back(removeBookmark(bookmark.id));
  for (const auto& image : old.images) steps.push_back({{RemoveImages{{image.first}}}});
  steps.push_back(addScene(next));
  steps.push_back({{EditSettings{next.settings, kAll}}});
  return joined(std::move(steps));
}

int describeCommands(const Context& context, lua_State* lua) {
  JsonWriter out;
  out.open('[');
  for (const ProgramCommand& command : context.host.commands) {
    out.open('[');
    out.text(command.name);
    for (const ProgramCommand::Option& option : command.options) {
      out.open('{');
      writeMember(out, "name", option.name);
      writeMember(out, "type", option.type);
      writeMember(out, "repeats", option.repeats);
      out.close('}');
    }
    out.close(']');
  }
  out.close(']');
  pushJson(lua, std::move(out).finish());
  pushText(lua, LentScene::kName);
  return 2;
}

int runCommand(Context& context, lua_State* lua) {
  const auto& command = context.host.commands.at(luaL_checkinteger(lua, 1) - 1);
  const std::vector<std::string> words = textsFrom(lua, 2);
  ProgramCommand::Arguments arguments;
  for (std::size_t i = 0; i + 1 < words.size(); i += 2)
    arguments.emplace_back(words[i], words[i + 1]);

  std::shared_ptr<const Scene> shown;
  if (std::ranges::count(words, LentScene::kName) > 0) shown = context.bench.scene();
  const LentScene lent(context.bench.scene());
  const auto direct = [&](Picture& picture, Camera& camera) {
    return context.lua.protect(
        [&](lua_State* state) { context.direct(state, picture, camera, shown); });
  };
  const auto json = command.run(arguments, {context.lua.stop(), direct});
  if (!json && json.error().kind == ErrorKind::kCancelled)
    context.lua.halt(lua, ErrorKind::kCancelled, json.error().message);
  return pushJson(lua, orRaise(json)), 1;
}

}  // namespace

void bindFiles(Context& context) {
  Interpreter& lua = context.lua;
  Workbench& bench = context.bench;
  const auto read = [&](lua_State* state) {
    const std::vector<std::string> inputs = textsFrom(state, 1);
    if (inputs.empty()) return Scene();
    // A scene opens even if some of its maps do not, and the finest elevation goes on top.
    return orRaise(openScene(inputs, {}, Purpose::kEditing, context.host.warn)).scene;
  };
  lua.define("open", [&, read](lua_State* state) {
    bench.apply(replacing(*bench.scene(), read(state)));
    const Settings& settings = bench.outline().settings;
    if (context.role != Role::kScene) {
      const auto opening = settings.time ? settings.time : epochOfSatellites(*bench.scene());
      context.now = opening.value_or(settings.epoch) - settings.epoch;
    }
    context.camera = settings.camera;
    return 0;
  });
  lua.define("import", [&, read](lua_State* state) {
    const Scene other = withNewIds(read(state));
    bench.apply(addScene(other));
    for (const Layer& layer : other.layers) {
      luaL_checkstack(state, 1, nullptr);
      pushId(state, layer.id);
    }
    return static_cast<int>(other.layers.size());
  });
  lua.define("whole_map", [](lua_State* state) {
    return pushText(state, orRaise(mapLayerOf(textAt(state, 1), {})).map), 1;
  });
  lua.define("save", [&](lua_State* state) {
    const std::filesystem::path file = textAt(state, 1);
    if (!holdsScene(file)) {
      throw ScriptFault("{}: a scene's name ends in {}. Use scene.export for other formats.",
                        file.string(), kSceneExtension);
    }
    return orRaise(writeSceneFile(*bench.scene(), file, context.host.warn)), 0;
  });
  lua.define("add_image", [&](lua_State* state) {
    const std::string bytes = textAt(state, 1);
    Images images;
    const std::string key = addImage(images, Bytes(bytes.begin(), bytes.end()));
    bench.apply(addImages(images));
    return pushText(state, key), 1;
  });
  lua.define("commands", [&](lua_State* state) { return describeCommands(context, state); });
  lua.define("run_command", [&](lua_State* state) { return runCommand(context, state); });
}

}  // namespace tellurion::script
