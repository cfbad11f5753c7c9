// Lua values to and from the JSON of scenes and commands, which is how they share one vocabulary.
#pragma once

#include "scene/json/values.h"
#include "script/interpreter.h"

namespace tellurion::script {

// A member that is null is left out. In a list, null becomes false.
void pushJson(lua_State* lua, const std::string& json);

// A light userdata stands for null, and an item or a layer for its id. A fault names its key.
void readAsJson(lua_State* lua, int index, std::size_t mostValues,
                const std::function<void(scene::Reading&)>& read);

template <class Value>
std::string jsonOf(const Value& value) {
  scene::JsonWriter out;
  scene::write(out, value);
  return std::move(out).finish();
}

template <class Value>
void pushValue(lua_State* lua, const Value& value) {
  pushJson(lua, jsonOf(value));
}

// Of a small thing, such as a position or a camera.
template <class Value>
Value valueAt(lua_State* lua, int index) {
  constexpr std::size_t kMostValues = 100;
  Value value{};
  readAsJson(lua, index, kMostValues, [&](scene::Reading& in) { scene::read(in, value); });
  return value;
}

}  // namespace tellurion::script
