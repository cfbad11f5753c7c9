#pragma once

#include <lua.hpp>

#include <chrono>
#include <deque>

#include "script/host.h"

namespace tellurion::script {

// What a native function throws. The script sees it as an error at its own file and line.
struct ScriptFault : std::runtime_error {
  template <class... Args>
  explicit ScriptFault(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

template <class T>
T orRaise(Result<T> result) {
  if (!result) throw ScriptFault("{}", result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

std::string textAt(lua_State* lua, int index);
void pushText(lua_State* lua, std::string_view text);

// A Lua state under limits. It holds the table `core`, through which C++ and the files of library/
// call each other, and which scripts never see. One thread at a time uses it.
class Interpreter {
 public:
  explicit Interpreter(const Limits& limits);
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;
  ~Interpreter();

  // Takes its arguments from the stack, and returns how many results it has pushed.
  using Native = std::function<int(lua_State*)>;
  void define(const char* name, Native function);

  // Runs `work` within the limits, and turns what it raises into an error. It may be nested.
  [[nodiscard]] Result<> protect(const std::function<void(lua_State*)>& work);
  void setStop(std::stop_token stop) { stop_ = std::move(stop); }
  const std::stop_token& stop() const { return stop_; }

  // The rest are for use within `protect`.
  static void pushCore(lua_State* lua, const char* name);
  // It gets `core` and the scripts' globals, and a copy of those as its own.
  static void loadLibrary(lua_State* lua, std::string_view source);
  // Gives the next timer or event its own allowance of time.
  void beginStep();
  // Ends the outermost `protect` with an error that no script can catch.
  [[noreturn]] void halt(lua_State* lua, ErrorKind kind, const std::string& cause);
  bool halted() const { return halt_.has_value(); }

 private:
  using Clock = std::chrono::steady_clock;
  static Interpreter& of(lua_State* lua);
  static void* allocate(void* self, void* block, std::size_t oldSize, std::size_t size);
  static void watch(lua_State* lua, lua_Debug* event);
  static int callNative(lua_State* lua);
  std::optional<Error> overrun();

  Limits limits_;
  std::stop_token stop_;
  std::deque<Native> natives_;
  std::optional<Error> halt_;
  std::size_t bytes_ = 0;
  int refusals_ = 0;  // Of memory, in a row.
  int depth_ = 0;
  scene::Seconds stepStart_{0}, start_{0};  // On the thread's own clock.
  Clock::time_point nextReading_;           // That clock is slow to read.
  lua_State* lua_;
};

}  // namespace tellurion::script
