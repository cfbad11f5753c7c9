#include "script/interpreter.h"

#include <cstdlib>
#include <ctime>

namespace tellurion::script {
namespace {

constexpr const char* kCore = "tellurion.core";
constexpr const char* kLibraryChunk = "=[library]";
constexpr int kInstructionsBetweenChecks = 200;
constexpr std::chrono::milliseconds kBetweenReadings{5};

scene::Seconds threadTime() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

// "site.lua:12: ", for the innermost call that is the user's own.
std::string placeOfCall(lua_State* lua) {
  constexpr int kDeepest = 200;
  lua_Debug call{};
  for (int level = 0; level < kDeepest && lua_getstack(lua, level, &call) != 0; ++level) {
    lua_getinfo(lua, "Sl", &call);
    if (call.currentline > 0 && std::string_view(call.source) != kLibraryChunk)
      return fmt::format("{}:{}: ", call.short_src, call.currentline);
  }
  return {};
}

// The length of a leading "name:12: ", or 0.
std::size_t lengthOfPlace(std::string_view message) {
  message = message.substr(0, LUA_IDSIZE + 16);
  for (auto colon = message.find(':'); colon != std::string_view::npos;
       colon = message.find(':', colon + 1)) {
    const auto end = message.find_first_not_of("0123456789", colon + 1);
    if (end != std::string_view::npos && end > colon + 1 && message.substr(end, 2) == ": ")
      return end + 2;
  }
  return 0;
}

// A message handler. It runs none of the script's code, since hooks may be off.
int locateError(lua_State* lua) {
  constexpr std::size_t kLongest = 4000;
  std::string message = lua_isstring(lua, 1) != 0
                            ? textAt(lua, 1).substr(0, kLongest)
                            : fmt::format("an error was raised with a {}", luaL_typename(lua, 1));
  if (message.starts_with(kLibraryChunk + 1)) message.erase(0, lengthOfPlace(message));
  pushText(lua, lengthOfPlace(message) > 0 ? message : placeOfCall(lua) + message);
  return 1;
}

}  // namespace

std::string textAt(lua_State* lua, int index) {
  if (lua_isstring(lua, index) == 0)
    throw ScriptFault("Text was expected, not {}.", luaL_typename(lua, index));
  std::size_t size = 0;
  const char* text = lua_tolstring(lua, index, &size);
  return {text, size};
}

void pushText(lua_State* lua, std::string_view text) {
  lua_pushlstring(lua, text.data(), text.size());
}

Interpreter::Interpreter(const Limits& limits)
    : limits_(limits), lua_(lua_newstate(allocate, this)) {
  if (!lua_) throw std::bad_alloc();
  lua_newtable(lua_);
  lua_pushcfunction(lua_, locateError);
  lua_setfield(lua_, -2, "locate");
  lua_setfield(lua_, LUA_REGISTRYINDEX, kCore);
}

Interpreter::~Interpreter() {
  lua_close(lua_);
}

Interpreter& Interpreter::of(lua_State* lua) {
  void* self = nullptr;
  lua_getallocf(lua, &self);
  return *static_cast<Interpreter*>(self);
}

void* Interpreter::allocate(void* self, void* block, std::size_t oldSize, std::size_t size) {
  Interpreter& owner = *static_cast<Interpreter*>(self);
  if (!block) oldSize = 0;  // It then tells the kind of object.
  if (size == 0) {
    std::free(block);
    owner.bytes_ -= oldSize;
    return nullptr;
  }
  if (size > oldSize && size - oldSize > owner.limits_.memoryBytes - owner.bytes_) {
    // Lua collects its garbage after a refusal, and asks once more.
    ++owner.refusals_;
    return nullptr;
  }
  void* moved = std::realloc(block, size);
  if (!moved) return nullptr;
  owner.bytes_ += size - oldSize;
  if (size > oldSize && owner.refusals_ < 2) owner.refusals_ = 0;
  return moved;
}

std::optional<Error> Interpreter::overrun() {
  if (stop_.stop_requested()) return Error{ErrorKind::kCancelled, "The script was stopped."};
  const auto past = [](const std::string& limit) {
    return Error{ErrorKind::kInvalid, "The script was stopped at its limit of " + limit};
  };
  if (refusals_ >= 2) return past(fmt::format("{} MiB of memory.", limits_.memoryBytes >> 20));
  const Clock::time_point now = Clock::now();
  if (now < nextReading_) return std::nullopt;
  nextReading_ = now + kBetweenReadings;
  const scene::Seconds used = threadTime();
  if (used - stepStart_ > limits_.step)
    return past(fmt::format("{:g} s. Look for an endless loop.", limits_.step.count()));
  if (used - start_ > limits_.catchUp) {
    return past(fmt::format("{:g} s for its timers to catch up. Choose a time nearer the epoch.",
                            limits_.catchUp.count()));
  }
  return std::nullopt;
}

void Interpreter::watch(lua_State* lua, lua_Debug* /*event*/) {
  Interpreter& self = of(lua);
  if (const auto error = self.halt_ ? self.halt_ : self.overrun())
    self.halt(lua, error->kind, error->message);
}

void Interpreter::halt(lua_State* lua, ErrorKind kind, const std::string& cause) {
  if (!halt_) halt_ = Error{kind, placeOfCall(lua) + cause};
  // Whatever catches this fails again at its next instruction.
  for (lua_State* thread : {lua, lua_}) lua_sethook(thread, watch, LUA_MASKCOUNT, 1);
  lua_pushboolean(lua, 0);
  lua_error(lua);
  std::abort();
}

void Interpreter::beginStep() {
  if (std::isfinite(limits_.catchUp.count())) stepStart_ = threadTime();
}

int Interpreter::callNative(lua_State* lua) {
  try {
    return (*static_cast<const Native*>(lua_touserdata(lua, lua_upvalueindex(1))))(lua);
  } catch (const std::exception& fault) {  // Lua's own errors are of another type.
    const std::string message = fault.what();
    pushText(lua, lengthOfPlace(message) > 0 ? message : placeOfCall(lua) + message);
  }
  return lua_error(lua);
}

void Interpreter::define(const char* name, Native function) {
  lua_getfield(lua_, LUA_REGISTRYINDEX, kCore);
  lua_pushlightuserdata(lua_, &natives_.emplace_back(std::move(function)));
  lua_pushcclosure(lua_, callNative, 1);
  lua_setfield(lua_, -2, name);
  lua_pop(lua_, 1);
}

void Interpreter::pushCore(lua_State* lua, const char* name) {
  lua_getfield(lua, LUA_REGISTRYINDEX, kCore);
  lua_getfield(lua, -1, name);
  lua_remove(lua, -2);
}

void Interpreter::loadLibrary(lua_State* lua, std::string_view source) {
  if (luaL_loadbufferx(lua, source.data(), source.size(), kLibraryChunk, "t") != LUA_OK)
    lua_error(lua);
  lua_newtable(lua);
  lua_pushglobaltable(lua);
  for (lua_pushnil(lua); lua_next(lua, -2) != 0;) {
    lua_pushvalue(lua, -2);
    lua_insert(lua, -2);
    lua_rawset(lua, -5);
  }
  lua_pop(lua, 1);
  lua_setupvalue(lua, -2, 1);
  lua_getfield(lua, LUA_REGISTRYINDEX, kCore);
  lua_pushglobaltable(lua);
  lua_call(lua, 2, 0);
}

Result<> Interpreter::protect(const std::function<void(lua_State*)>& work) {
  if (depth_ == 0) {
    halt_.reset();
    refusals_ = 0;
    start_ = stepStart_ = threadTime();
    // A hook halves Lua's speed.
    const bool watched = stop_.stop_possible() || std::isfinite(limits_.step.count());
    lua_sethook(lua_, watch, watched ? LUA_MASKCOUNT : 0, kInstructionsBetweenChecks);
  }
  Native body = [&work](lua_State* lua) { return work(lua), 0; };
  const int top = lua_gettop(lua_);
  lua_pushcfunction(lua_, locateError);
  lua_pushcfunction(lua_, [](lua_State* lua) {
    lua_pushcclosure(lua, callNative, 1);
    lua_call(lua, 0, 0);
    return 0;
  });
  lua_pushlightuserdata(lua_, &body);
  ++depth_;
  const int status = lua_pcall(lua_, 1, 0, top + 1);
  --depth_;
  std::optional<Error> error = halt_;
  if (!error && status == LUA_ERRMEM) {
    refusals_ = limits_.memoryBytes == SIZE_MAX ? 0 : 2;
    error = overrun();
  }
  if (!error && status != LUA_OK) {
    error = {ErrorKind::kInvalid,
             lua_type(lua_, -1) == LUA_TSTRING ? textAt(lua_, -1) : "The script failed."};
  }
  lua_settop(lua_, top);
  if (error) return tl::unexpected(std::move(*error));
  return {};
}

}  // namespace tellurion::script
