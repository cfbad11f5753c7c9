// The user's own GLSL. Only a trusted script has it.

#include "assets/dds.h"
#include "base/files.h"
#include "render/shading/shading.h"
#include "script/bindings.h"

namespace tellurion::script {
namespace {

using SharedTexture = std::shared_ptr<const assets::Texture>;

Shading copyOf(const Context& context) {
  return context.shading ? *context.shading : Shading();
}

// Pictures that hold the old one keep it, and a change that fails leaves no trace.
template <class Change>
int change(Context& context, const Change& apply) {
  Shading shading = copyOf(context);
  apply(shading);
  context.shading = std::make_shared<const Shading>(std::move(shading));
  return 0;
}

SharedTexture pictureIn(const std::string& file) {
  auto texture = assets::decodeTexture(orRaise(readFile(file)), {});
  if (!texture) throw ScriptFault("{}: {}", file, texture.error().message);
  return std::make_shared<const assets::Texture>(std::move(*texture));
}

// What is of no use becomes an empty list, which every parameter refuses in its own words.
ParameterValue parameterAt(lua_State* lua, int index, const ShaderParameter& parameter) {
  const int type = lua_type(lua, index);
  if (type == LUA_TBOOLEAN) return lua_toboolean(lua, index) != 0;
  if (type == LUA_TNUMBER) return lua_tonumber(lua, index);
  if (parameter.kind == ShaderParameter::Kind::kPicture) {
    if (type == LUA_TSTRING) return pictureIn(textAt(lua, index));
    if (type == LUA_TNIL) return SharedTexture();
  }
  std::vector<double> numbers;
  for (lua_Unsigned i = 1; type == LUA_TTABLE && i <= lua_rawlen(lua, index); ++i) {
    if (lua_rawgeti(lua, index, static_cast<lua_Integer>(i)) != LUA_TNUMBER)
      return std::vector<double>();
    numbers.push_back(lua_tonumber(lua, -1));
    lua_pop(lua, 1);
  }
  return numbers;
}

void pushParameter(lua_State* lua, const ParameterValue& value, const ShaderParameter& parameter) {
  const auto push = [&](double number) {
    if (parameter.kind == ShaderParameter::Kind::kFloat) return lua_pushnumber(lua, number);
    lua_pushinteger(lua, static_cast<lua_Integer>(number));
  };
  if (const auto* number = std::get_if<double>(&value)) return push(*number);
  if (const auto* on = std::get_if<bool>(&value)) return lua_pushboolean(lua, *on);
  if (const auto* picture = std::get_if<SharedTexture>(&value))
    return lua_pushboolean(lua, *picture != nullptr);
  lua_newtable(lua);
  lua_Integer index = 0;
  for (const double number : std::get<std::vector<double>>(value)) {
    push(number);
    lua_rawseti(lua, -2, ++index);
  }
}

UserShader shaderAt(const Context& context, lua_State* lua, int index) {
  Shading shading = copyOf(context);
  return *orRaise(shading.find(textAt(lua, index)));
}

// The kind, the name, the file, the source and a material's alpha.
UserShader compiled(lua_State* lua) {
  constexpr std::array<const char*, 4> kAlphas{"opaque", "masked", "transparent", nullptr};
  const ShaderText text{textAt(lua, 3), textAt(lua, 4)};
  if (textAt(lua, 1) == "pass") return orRaise(UserShader::pass(textAt(lua, 2), text));
  std::optional<UserShader::Alpha> alpha;
  if (!lua_isnoneornil(lua, 5))
    alpha = static_cast<UserShader::Alpha>(luaL_checkoption(lua, 5, nullptr, kAlphas.data()));
  return orRaise(UserShader::material(textAt(lua, 2), text, alpha));
}

}  // namespace

void bindShading(Context& context) {
  Interpreter& lua = context.lua;
  lua.define("add_shader", [&](lua_State* state) {
    return change(context, [&](Shading& shading) { shading.add(compiled(state)); });
  });
  lua.define("remove_shader", [&](lua_State* state) {
    return change(context, [&](Shading& shading) { orRaise(shading.remove(textAt(state, 1))); });
  });
  lua.define("enable_shader", [&](lua_State* state) {
    return change(context, [&](Shading& shading) {
      orRaise(shading.find(textAt(state, 1)))->enabled = lua_toboolean(state, 2) != 0;
    });
  });
  lua.define("set_parameter", [&](lua_State* state) {
    return change(context, [&](Shading& shading) {
      UserShader& shader = *orRaise(shading.find(textAt(state, 1)));
      const ShaderParameter& parameter = *orRaise(shader.parameter(textAt(state, 2)));
      orRaise(shader.set(parameter.name, parameterAt(state, 3, parameter)));
    });
  });
  lua.define("get_parameter", [&](lua_State* state) {
    const UserShader shader = shaderAt(context, state, 1);
    const ShaderParameter& parameter = *orRaise(shader.parameter(textAt(state, 2)));
    return pushParameter(state, orRaise(shader.get(parameter.name)), parameter), 1;
  });
  lua.define("parameters", [&](lua_State* state) {
    const UserShader shader = shaderAt(context, state, 1);
    lua_newtable(state);
    for (const ShaderParameter& parameter : shader.parameters()) {
      pushText(state, parameter.type);
      lua_setfield(state, -2, parameter.name.c_str());
    }
    return 1;
  });
}

}  // namespace tellurion::script
