#include "script/lua_json.h"

#include "base/text.h"

namespace tellurion::script {
namespace {

constexpr int kDeepest = 32;
constexpr std::size_t kTextBytesPerValue = 32;

void pushRead(lua_State* lua, scene::JsonReader& in) {
  luaL_checkstack(lua, 4, nullptr);
  if (in.atObject()) {
    lua_newtable(lua);
    in.forEachMember([&](std::string_view key) {
      pushText(lua, key);
      pushRead(lua, in);
      lua_rawset(lua, -3);
    });
  } else if (in.atList()) {
    lua_newtable(lua);
    lua_Integer count = 0;
    in.forEachElement([&] {
      in.takeNull() ? lua_pushboolean(lua, 0) : pushRead(lua, in);
      lua_rawseti(lua, -2, ++count);
    });
  } else if (in.atText()) {
    pushText(lua, in.text());
  } else if (in.atBoolean()) {
    lua_pushboolean(lua, in.boolean() ? 1 : 0);
  } else if (in.takeNull()) {
    lua_pushnil(lua);
  } else if (const double number = in.number();
             number == std::trunc(number) && std::abs(number) < 1e15) {
    lua_pushinteger(lua, static_cast<lua_Integer>(number));
  } else {
    lua_pushnumber(lua, number);
  }
}

// Each key starts a line, so that the line of a fault tells its key.
class Speller {
 public:
  Speller(lua_State* lua, std::size_t mostValues) : lua_(lua), most_(mostValues) {}

  void spell(int index, const std::string& path, int depth) {
    spend(1);
    switch (lua_type(lua_, index)) {
      case LUA_TNONE:
      case LUA_TNIL:
      case LUA_TLIGHTUSERDATA:
        text += "null";
        break;
      case LUA_TBOOLEAN:
        text += lua_toboolean(lua_, index) != 0 ? "true" : "false";
        break;
      case LUA_TNUMBER:
        if (!std::isfinite(lua_tonumber(lua_, index))) refuse(path, "the number is not finite");
        text += fmt::format("{}", lua_tonumber(lua_, index));
        break;
      case LUA_TSTRING:
        spellText(textAt(lua_, index));
        break;
      case LUA_TTABLE:
        if (depth > kDeepest) refuse({}, "a table holds itself, or is nested too deep");
        spellTable(lua_absindex(lua_, index), path, depth + 1);
        break;
      default:
        refuse(path, fmt::format("a {} cannot be stored", luaL_typename(lua_, index)));
    }
  }

  [[noreturn]] static void refuse(const std::string& path, std::string_view cause) {
    throw ScriptFault("{:.200}{}{}.", path, path.empty() ? "" : ": ", cause);
  }

  std::string text = "[";
  std::vector<std::string> paths{""};  // Of each line.

 private:
  void spend(std::size_t values) {
    spent_ += values;
    if (spent_ > most_) refuse({}, fmt::format("the table is past the limit of {} values", most_));
  }

  void spellText(const std::string& value) {
    spend(value.size() / kTextBytesPerValue);
    text += trimmed(jsonOf(value));
  }

  void spellTable(int table, const std::string& path, int depth) {
    luaL_checkstack(lua_, 4, nullptr);
    if (luaL_getmetafield(lua_, table, "__stored") != LUA_TNIL) {
      lua_pushvalue(lua_, table);
      lua_call(lua_, 1, 1);
      spell(-1, path, depth);
      lua_pop(lua_, 1);
      return;
    }
    std::vector<std::string> keys;
    lua_Integer length = 0;
    for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_pop(lua_, 1)) {
      if (lua_type(lua_, -2) != LUA_TSTRING) {
        ++length;
        continue;
      }
      spend((path.size() + keys.emplace_back(textAt(lua_, -2)).size()) / kTextBytesPerValue);
    }
    if (length > 0 && !keys.empty()) refuse(path, "a table has either names or a list, not both");
    text += length > 0 ? '[' : '{';
    for (lua_Integer i = 1; i <= length; ++i) {
      if (i > 1) text += ',';
      if (lua_rawgeti(lua_, table, i) == LUA_TNIL) refuse(path, "a list has a gap");
      spell(-1, path, depth);
      lua_pop(lua_, 1);
    }
    std::ranges::sort(keys);  // Lua's own order differs from run to run.
    for (const std::string& key : keys) {
      if (&key != keys.data()) text += ',';
      const std::string inner = path.empty() ? key : fmt::format("{}.{}", path, key);
      // What lies within an attribute is stored as it is spelt.
      if (!path.starts_with("attributes.")) {
        text += '\n';
        paths.push_back(inner);
      }
      spellText(key);
      text += ':';
      pushText(lua_, key);
      lua_rawget(lua_, table);
      spell(-1, inner, depth);
      lua_pop(lua_, 1);
    }
    text += length > 0 ? ']' : '}';
  }

  lua_State* lua_;
  std::size_t most_, spent_ = 0;
};

}  // namespace

void pushJson(lua_State* lua, const std::string& json) {
  thread_local scene::JsonReader in;
  in.start("[" + json + "]");
  in.forEachElement([&] { pushRead(lua, in); });
}

void readAsJson(lua_State* lua, int index, std::size_t mostValues,
                const std::function<void(scene::Reading&)>& read) {
  Speller speller(lua, mostValues);
  speller.spell(index, {}, 0);
  thread_local scene::Reading in;
  constexpr std::size_t kMostKeyLists = 16;
  if (in.keyLists.size() > kMostKeyLists) in.keyLists.clear();
  in.takesEmptyObjectAsList = true;
  try {
    in.start(std::move(speller.text += ']'));
    in.forEachElement([&] { read(in); });
  } catch (const scene::JsonFault& fault) {
    Speller::refuse(speller.paths.at(std::max<std::size_t>(fault.line, 1) - 1), fault.what());
  }
}

}  // namespace tellurion::script
