// Items, layers, settings and bookmarks. Nothing here names a property: they are read and written
// as the scene's file spells them.
#include "scene/edits.h"
#include "scene/environment.h"
#include "scene/fields.h"
#include "scene/node.h"
#include "scene/query.h"
#include "script/bindings.h"
#include "script/lua_json.h"

namespace tellurion::script {
namespace {

using namespace scene;
using scene::Layer;

constexpr PropertySet kAll = ~PropertySet{0};
// What a thing costs beside its JSON, for Confinement::grow.
constexpr std::ptrdiff_t kItemBytes = 200, kLayerBytes = 10'000;

template <class Owner>
std::string propertiesText(const Owner& owner, PropertySet properties) {
  JsonWriter out;
  out.open('{');
  writeProperties(out, owner, properties);
  out.close('}');
  return std::move(out).finish();
}

template <class Owner>
std::ptrdiff_t growthOf(const Context& context, const Owner& before, const Owner& after) {
  if (context.host.trusted) return 0;
  const PropertySet changed = differences(before, after);
  return std::ssize(propertiesText(after, changed)) - std::ssize(propertiesText(before, changed));
}

// The one that is named at `index`, or without a name all of them.
template <class Owner>
int pushProperties(lua_State* lua, int index, const Owner& owner) {
  PropertySet wanted = lua_isnoneornil(lua, index) ? kAll : 0;
  const std::string name = wanted == kAll ? "" : textAt(lua, index);
  forEachProperty<Owner>([&](auto property, PropertySet bit) {
    if (property.name == name) wanted = bit;
  });
  pushJson(lua, propertiesText(owner, wanted));
  if (wanted != kAll) lua_getfield(lua, -1, name.c_str());
  return 1;
}

template <class Owner>
PropertySet readProperties(Context& context, lua_State* lua, int index, Owner& owner) {
  PropertySet given = 0;
  readAsJson(lua, index, context.confinement.mostValuesInATable(),
             [&](Reading& in) { given = readObject(in, owner); });
  return given;
}

template <class Owner>
void pushNames(lua_State* lua) {
  std::vector<std::string> names;
  forEachProperty<Owner>([&](auto property, PropertySet) { names.emplace_back(property.name); });
  pushValue(lua, names);
}

void pushPaths(lua_State* lua, std::span<const Field> fields) {
  std::vector<std::string> paths;
  for (const Field& field : fields) paths.push_back(field.path);
  pushValue(lua, paths);
}

int pushField(lua_State* lua, const std::optional<FieldValue>& value) {
  if (!value) return lua_pushnil(lua), 1;
  std::visit(
      [&]<class T>(const T& held) {
        if constexpr (std::same_as<T, glm::dvec3>) {
          pushValue(lua, std::vector{held.x, held.y, held.z});
        } else {
          pushValue(lua, held);
        }
      },
      *value);
  return 1;
}

// Those that are not given keep their order and their spelling.
Attributes merged(Attributes kept, const Attributes& given) {
  const std::vector<Attributes::Value> values = given.values();
  for (std::size_t i = 0; i < values.size(); ++i) {
    const bool null = values[i] == Attributes::Value{"null", Attributes::Kind::kJson};
    null ? kept.erase(given.key(i)) : kept.set(given.key(i), values[i]);
  }
  return kept;
}

const Layer& layerAt(const Context& context, lua_State* lua, int index) {
  const Layer* layer = findLayer(context.bench.outline(), idAt(lua, index));
  if (!layer) throw ScriptFault("That layer is no longer in the scene.");
  return *layer;
}

void bindItems(Context& context) {
  Interpreter& lua = context.lua;
  Workbench& bench = context.bench;
  lua.define("has_item", [&](lua_State* state) {
    return lua_pushboolean(state, bench.item(idAt(state, 1)) != nullptr), 1;
  });
  lua.define("is_entity", [&](lua_State* state) {
    const ItemPtr item = context.itemAt(state, 1);
    return lua_pushboolean(state, !item->shape && !(item->node && item->node->parent)), 1;
  });
  lua.define("get_item",
             [&](lua_State* state) { return pushProperties(state, 2, *context.itemAt(state, 1)); });
  lua.define("item_field", [&](lua_State* state) {
    return pushField(state, orRaise(getField(*context.itemAt(state, 1), textAt(state, 2))));
  });
  lua.define("add_item", [&](lua_State* state) {
    Item item;
    readProperties(context, state, 2, item);
    const Id id = item.id = context.newId();
    context.confinement.admit(item);
    context.confinement.grow(kItemBytes + growthOf(context, Item(), item));
    bench.add(idAt(state, 1), std::move(item));
    return pushId(state, id), 1;
  });
  lua.define("set_item", [&](lua_State* state) {
    Item given;
    const PropertySet properties = readProperties(context, state, 2, given);
    const ItemPtr before = context.itemAt(state, 1);
    constexpr std::size_t kMostAttributes = 1000;
    if (before->attributes.size() + given.attributes.size() > kMostAttributes &&
        given.attributes.size() > 0) {
      context.confinement.requireTrust("give an item so many attributes");
    }
    context.confinement.admit(given);
    given.attributes = merged(before->attributes, given.attributes);
    Item item = *before;
    copyProperties(given, properties, item);
    const std::ptrdiff_t growth = growthOf(context, *before, item);
    context.confinement.grow(std::max<std::ptrdiff_t>(growth, 0));
    bench.edit(std::move(item));
    context.confinement.grow(std::min<std::ptrdiff_t>(growth, 0));
    return 0;
  });
  lua.define("remove_item", [&](lua_State* state) {
    const ItemPtr item = context.itemAt(state, 1);
    bench.remove(item->id);
    context.confinement.grow(growthOf(context, *item, Item()) - kItemBytes);
    return 0;
  });
  lua.define("layer_of", [&](lua_State* state) {
    return pushId(state, bench.layerOf(context.itemAt(state, 1)->id)), 1;
  });
  lua.define("move_item", [&](lua_State* state) {
    bench.apply(moveItems({{context.itemAt(state, 1)->id}}, idAt(state, 2)));
    return 0;
  });
  lua.define("item_named", [&](lua_State* state) {
    const std::optional<Id> first = bench.firstNamed(textAt(state, 1));
    return first ? pushId(state, *first) : lua_pushnil(state), 1;
  });
  lua.define("query", [&](lua_State* state) {
    const Query query{.text = textAt(state, 1), .layer = idAt(state, 2)};
    constexpr std::size_t kLongestQuery = 1000;
    if (query.text.size() > kLongestQuery) context.confinement.requireTrust("use so long a query");
    std::vector<Id> ids;
    for (const Row& row : findRows(*bench.scene(), query)) ids.push_back(row.item->id);
    return pushValue(state, ids), 1;
  });
}

void bindLayers(Context& context) {
  Interpreter& lua = context.lua;
  Workbench& bench = context.bench;
  lua.define("layers", [&](lua_State* state) {
    std::vector<Id> ids;
    for (const FlatLayer& flat : flatLayers(bench.outline())) ids.push_back(flat.layer->id);
    return pushValue(state, ids), 1;
  });
  lua.define("layer_named", [&](lua_State* state) {
    const std::string name = textAt(state, 1);
    for (const FlatLayer& flat : flatLayers(bench.outline())) {
      if (flat.layer->name == name) return pushId(state, flat.layer->id), 1;
    }
    return lua_pushnil(state), 1;
  });
  lua.define("has_layer", [&](lua_State* state) {
    return lua_pushboolean(state, findLayer(bench.outline(), idAt(state, 1)) != nullptr), 1;
  });
  lua.define("get_layer", [&](lua_State* state) {
    return pushProperties(state, 2, layerAt(context, state, 1));
  });
  lua.define("add_layer", [&](lua_State* state) {
    Layer layer{.id = context.newId()};
    readProperties(context, state, 2, layer);
    context.confinement.admit(layer);
    context.confinement.grow(kLayerBytes + growthOf(context, Layer(), layer));
    bench.apply(addLayer(layer, idAt(state, 1)));
    return pushId(state, layer.id), 1;
  });
  lua.define("set_layer", [&](lua_State* state) {
    Layer given{.id = idAt(state, 1)};
    const PropertySet properties = readProperties(context, state, 2, given);
    const Layer& before = layerAt(context, state, 1);
    context.confinement.admit(before);
    context.confinement.admit(given);
    Layer after = propertiesOf(before);
    copyProperties(given, properties, after);
    context.confinement.grow(std::max<std::ptrdiff_t>(growthOf(context, before, after), 0));
    bench.apply({{EditLayer{std::move(given), properties}}});
    return 0;
  });
  lua.define("remove_layer", [&](lua_State* state) {
    context.confinement.admit(layerAt(context, state, 1));
    return bench.apply(removeLayer(idAt(state, 1))), 0;
  });
  lua.define("move_layer", [&](lua_State* state) {
    context.confinement.admit(layerAt(context, state, 1));
    const auto index = static_cast<std::size_t>(luaL_checkinteger(state, 3) - 1);
    return bench.apply(moveLayer(idAt(state, 1), idAt(state, 2), index)), 0;
  });
}

void bindSettings(Context& context) {
  Interpreter& lua = context.lua;
  Workbench& bench = context.bench;
  lua.define("get_settings",
             [&](lua_State* state) { return pushProperties(state, 2, bench.outline().settings); });
  lua.define("environment_field", [&](lua_State* state) {
    const auto& environment = bench.outline().settings.environment;
    return pushField(
        state, orRaise(getField(environment ? *environment : Environment(), textAt(state, 2))));
  });
  // Each property is one table, so the limit on those bounds them all.
  lua.define("set_settings", [&](lua_State* state) {
    Settings given;
    const PropertySet properties = readProperties(context, state, 2, given);
    context.confinement.admit(given, properties);
    if (context.inTimer && (properties & differences(Settings{.epoch = Time(Seconds(1))}, {})) != 0)
      throw ScriptFault("A timer or an event cannot move the epoch.");
    bench.apply({{EditSettings{given, properties}}});
    if (given.camera) context.camera = given.camera;
    return 0;
  });
  lua.define("bookmarks",
             [&](lua_State* state) { return pushValue(state, bench.outline().bookmarks), 1; });
  lua.define("add_bookmark", [&](lua_State* state) {
    const Bookmark bookmark{context.newId(), textAt(state, 1), valueAt<Camera>(state, 2)};
    context.confinement.grow(kLayerBytes + std::ssize(bookmark.name));
    return bench.apply(addBookmark(bookmark)), 0;
  });
  lua.define("remove_bookmark",
             [&](lua_State* state) { return bench.apply(removeBookmark(idAt(state, 1))), 0; });
}

}  // namespace

void bindScene(Context& context) {
  context.lua.define("names", [](lua_State* state) {
    pushNames<Item>(state);
    pushNames<Layer>(state);
    pushNames<Settings>(state);
    pushPaths(state, itemFields());
    pushPaths(state, environmentFields());
    return 5;
  });
  bindItems(context);
  bindLayers(context);
  bindSettings(context);
}

}  // namespace tellurion::script
