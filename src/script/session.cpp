#include "script/session.h"

#include "base/file_start.h"
#include "base/new_file.h"
#include "engine/open_scene.h"
#include "scene/hex.h"
#include "script/bindings.h"
#include "script/lua_json.h"

namespace tellurion::script {
namespace {

using scene::Seconds;

constexpr std::string_view kPatterns =
#include "patterns.lua.inc"
    ;
constexpr std::string_view kSandbox =
#include "sandbox.lua.inc"
    ;
constexpr std::string_view kBasics =
#include "basics.lua.inc"
    ;
constexpr std::string_view kThings =
#include "things.lua.inc"
    ;
constexpr std::string_view kStaging =
#include "staging.lua.inc"
    ;
constexpr std::string_view kEvents =
#include "events.lua.inc"
    ;
constexpr std::string_view kShading =
#include "shading.lua.inc"
    ;
constexpr std::string_view kCommands =
#include "commands.lua.inc"
    ;

// A frame's time is rounded to a quarter of a microsecond, which must not make it miss a timer.
constexpr Seconds kSlack{1e-5};
constexpr std::size_t kMostPrintedBytes = 1 << 20;

void openLibraries(lua_State* lua, bool trusted) {
  if (trusted) return luaL_openlibs(lua);
  for (const auto& [name, open] :
       {luaL_Reg{LUA_GNAME, luaopen_base}, luaL_Reg{LUA_COLIBNAME, luaopen_coroutine},
        luaL_Reg{LUA_TABLIBNAME, luaopen_table}, luaL_Reg{LUA_STRLIBNAME, luaopen_string},
        luaL_Reg{LUA_MATHLIBNAME, luaopen_math}, luaL_Reg{LUA_UTF8LIBNAME, luaopen_utf8}}) {
    luaL_requiref(lua, name, open, 1);
    lua_pop(lua, 1);
  }
}

void bindBasics(Context& context) {
  Interpreter& lua = context.lua;
  lua.define("fail", [](lua_State* state) -> int { throw ScriptFault("{}", textAt(state, 1)); });
  lua.define("require_trust", [&](lua_State* state) {
    return context.confinement.requireTrust(textAt(state, 1)), 0;
  });
  lua.define("halted", [&](lua_State* state) { return lua_pushboolean(state, lua.halted()), 1; });
  lua.define("null", [](lua_State* state) { return lua_pushlightuserdata(state, nullptr), 1; });
  lua.define("print", [&](lua_State* state) { return context.print(textAt(state, 1)), 0; });
  lua.define("exit", [&](lua_State* state) -> int {
    context.exitStatus = static_cast<int>(luaL_checkinteger(state, 1));
    lua.halt(state, ErrorKind::kCancelled, "The script has ended itself.");
  });
  lua.define("is_carried", [&](lua_State* state) {
    return lua_pushboolean(state, context.role == Role::kScene), 1;
  });
  lua.define("now", [&](lua_State* state) { return pushValue(state, context.now), 1; });
  lua.define("expect_timer", [&](lua_State* state) {
    context.furthestTimer = std::max(context.furthestTimer, Seconds(lua_tonumber(state, 1)));
    return 0;
  });
  lua.define("set_now", [&](lua_State* state) {
    const auto seconds = valueAt<Seconds>(state, 1);
    if (context.inTimer) throw ScriptFault("A timer or an event cannot move the clock.");
    if (context.role == Role::kScene) return 0;
    if (lua_toboolean(state, 2) != 0) context.runTimers(state, seconds);
    context.now = seconds;
    return 0;
  });
  lua.define("selection", [&](lua_State* state) {
    std::vector<scene::Id> ids(context.selection.begin(), context.selection.end());
    std::ranges::sort(ids);
    return pushValue(state, ids), 1;
  });
  lua.define("select", [&](lua_State* state) {
    std::vector<scene::Id> ids;
    readAsJson(state, 1, context.confinement.mostValuesInATable(),
               [&](scene::Reading& in) { read(in, ids); });
    context.selection = {ids.begin(), ids.end()};
    return 0;
  });
}

int load(lua_State* lua, std::string_view source, const std::string& name) {
  return luaL_loadbufferx(lua, source.data(), source.size(), ("@" + name).c_str(), "t");
}

std::optional<Seconds> nextTimer(lua_State* lua) {
  Interpreter::pushCore(lua, "next_timer");
  lua_call(lua, 0, 1);
  const auto due = lua_isnil(lua, -1) ? std::nullopt : std::optional(lua_tonumber(lua, -1));
  lua_pop(lua, 1);
  return due ? std::optional(Seconds(*due)) : std::nullopt;
}

}  // namespace

scene::Id idAt(lua_State* lua, int index) {
  if (lua_isnoneornil(lua, index)) return {};
  return scene::idIn(textAt(lua, index)).value_or(scene::Id());
}

void pushId(lua_State* lua, scene::Id id) {
  id ? pushText(lua, idText(id)) : lua_pushnil(lua);
}

Context::Context(Host givenHost, const std::shared_ptr<const scene::Scene>& scene, Role givenRole)
    : host(std::move(givenHost)),
      role(givenRole),
      confinement(host, scene),
      mapped(scene),
      lua(host.limits) {
  bench.reset(scene, role == Role::kConsole);
}

// Those of a scene's script are the same in every run, and in the half that scene::newId leaves.
scene::Id Context::newId() {
  if (role != Role::kScene) return scene::newId();
  constexpr std::uint64_t kFirst = 0xc000'0000'0000'0000;
  while (true) {
    const scene::Id id{kFirst + ++idsMade};
    if (!bench.item(id) && !findLayer(bench.outline(), id)) return id;
  }
}

const World& Context::world() {
  if (host.world && (!host.trusted || haveSameMaps(*mapped, bench.outline()))) return *host.world;
  mapped = bench.scene();
  World opened = orRaise(worldOfScene(host.trusted ? *mapped : scene::Scene(), {}, host.warn,
                                      host.world ? &*host.world : nullptr));
  for (const auto& unopened : opened.unopened) host.warn(unopened.second.message);
  return host.world.emplace(std::move(opened));
}

scene::ItemPtr Context::itemAt(lua_State* state, int index) const {
  scene::ItemPtr item = bench.item(idAt(state, index));
  if (!item) throw ScriptFault("That item is no longer in the scene.");
  return item;
}

void Context::print(const std::string& line) {
  if (host.trusted) return host.print(line);
  if (printedBytes > kMostPrintedBytes) return;
  constexpr std::size_t kCostOfALine = 100;
  printedBytes += line.size() + kCostOfALine;
  host.print(printedBytes > kMostPrintedBytes
                 ? "(The script prints too much: the rest is left out.)"
                 : line);
}

void Context::runTimers(lua_State* state, Seconds until) {
  for (auto due = nextTimer(state); due && *due <= until + kSlack; due = nextTimer(state)) {
    lastTimer = now = *due;
    lua.beginStep();
    Interpreter::pushCore(state, "locate");
    Interpreter::pushCore(state, "run_timer");
    inTimer = true;
    const int status = lua_pcall(state, 0, 0, -2);
    inTimer = false;
    if (status != LUA_OK) lua_error(state);
    lua_pop(state, 1);
  }
  now = until;
}

void Context::direct(lua_State* state, Picture& picture, Camera& view,
                     std::shared_ptr<const scene::Scene>& shown) {
  if (shading) picture.shading = shading;
  if (!shown || inTimer) return;
  const Seconds wanted = picture.time - picture.scene->settings.epoch;
  const std::optional<Camera> before = camera;
  if (wanted > now && nextTimer(state)) runTimers(state, wanted);
  if (shading) picture.shading = shading;  // As the timers have left it.
  if (camera != before) view = *camera;
  if (bench.scene() == shown) return;
  // The command's options have had their say in the picture's settings.
  scene::Scene next = *bench.scene();
  next.settings = picture.scene->settings;
  const scene::Settings& own = bench.outline().settings;
  copyProperties(own, differences(own, shown->settings), next.settings);
  shown = bench.scene();
  picture.scene = std::make_shared<const scene::Scene>(std::move(next));
}

Session::Session(Host host, const std::shared_ptr<const scene::Scene>& scene, Role role)
    : context_(std::make_unique<Context>(std::move(host), scene, role)) {
  const bool trusted = context_->host.trusted;
  bindBasics(*context_);
  bindScene(*context_);
  bindPlaces(*context_);
  if (trusted) bindFiles(*context_);
  if (trusted) bindShading(*context_);
  orRaise(context_->lua.protect([&](lua_State* lua) {
    openLibraries(lua, trusted);
    if (!trusted) {
      for (const std::string_view part : {kPatterns, kSandbox}) Interpreter::loadLibrary(lua, part);
    }
    for (const std::string_view part : {kBasics, kThings, kStaging, kEvents, kCommands, kShading})
      Interpreter::loadLibrary(lua, part);
  }));
}

Session::~Session() = default;

void Session::setStop(std::stop_token stop) {
  context_->lua.setStop(std::move(stop));
}

Result<> Session::run(std::string_view source, const std::string& name) {
  if (source.starts_with("\xEF\xBB\xBF")) source.remove_prefix(3);
  if (source.starts_with("#!")) source.remove_prefix(std::min(source.find('\n'), source.size()));
  return context_->lua
      .protect([&](lua_State* lua) {
        if (load(lua, source, name) != LUA_OK) lua_error(lua);
        lua_call(lua, 0, 0);
      })
      .map_error([&](Error error) {
        // Lua tells no line when memory runs out.
        if (error.message.starts_with("The script")) error.message.insert(0, name + ": ");
        return error;
      });
}

Result<> Session::runFile(const std::filesystem::path& file,
                          const std::vector<std::string>& arguments) {
  return context_->lua.protect([&](lua_State* lua) {
    context_->confinement.requireTrust("read files");
    orRaise(refuseUtf16(file));
    Interpreter::pushCore(lua, "run_file");
    const int loaded = luaL_loadfilex(lua, file.c_str(), "t");
    if (loaded == LUA_ERRFILE)
      orRaise<void>(cannotRead(file, std::error_code(errno, std::generic_category())));
    if (loaded != LUA_OK) lua_error(lua);
    pushText(lua, file.string());
    pushText(lua, std::filesystem::absolute(file).parent_path().lexically_normal().string());
    luaL_checkstack(lua, static_cast<int>(arguments.size()), nullptr);
    for (const std::string& argument : arguments) pushText(lua, argument);
    lua_call(lua, 3 + static_cast<int>(arguments.size()), 0);
  });
}

Result<> Session::evaluate(std::string_view source) {
  return context_->lua.protect([&](lua_State* lua) {
    Interpreter::pushCore(lua, "print_values");
    if (load(lua, "return " + std::string(source), "console") != LUA_OK) {
      lua_pop(lua, 1);
      if (load(lua, source, "console") != LUA_OK) lua_error(lua);
    }
    lua_call(lua, 0, LUA_MULTRET);
    lua_call(lua, lua_gettop(lua) - 1, 0);
  });
}

Result<> Session::advanceTo(Seconds sinceEpoch) {
  return context_->lua.protect([&](lua_State* lua) { context_->runTimers(lua, sinceEpoch); });
}

std::optional<Seconds> Session::lastTimer() const {
  return context_->lastTimer ? std::optional(*context_->lastTimer - kSlack) : std::nullopt;
}

bool Session::hasTimers() {
  bool any = false;
  std::ignore = context_->lua.protect([&](lua_State* lua) { any = nextTimer(lua).has_value(); });
  return any;
}

Result<> Session::select(scene::IdSet items) {
  context_->selection = std::move(items);
  return context_->lua.protect([&](lua_State* lua) {
    Interpreter::pushCore(lua, "selected");
    lua_call(lua, 0, 0);
  });
}

Result<> Session::click(const scene::Position& place) {
  return context_->lua.protect([&](lua_State* lua) {
    Interpreter::pushCore(lua, "clicked");
    pushValue(lua, place);
    lua_call(lua, 1, 0);
  });
}

void Session::resume(State state, std::optional<World> world) {
  context_->bench.reset(state.scene, context_->role == Role::kConsole);
  context_->now = state.sinceEpoch;
  context_->camera = state.camera;
  context_->selection = std::move(state.selection);
  if (!world) return;
  context_->host.world = std::move(world);
  context_->mapped = std::move(state.scene);
}

Result<Session::State> Session::state() try {
  return State{context_->bench.scene(), context_->now,     context_->camera,
               context_->selection,     context_->shading, context_->furthestTimer};
} catch (const ScriptFault& fault) {
  return fail(ErrorKind::kInvalid, "{}", fault.what());
}

scene::Command Session::takeChanges() {
  return context_->bench.takeJournal();
}

std::optional<int> Session::exitStatus() const {
  return context_->exitStatus;
}

bool isUnfinished(std::string_view source) {
  bool unfinished = false;
  std::ignore = Interpreter({}).protect([&](lua_State* lua) {
    unfinished = load(lua, "return " + std::string(source), "") != LUA_OK &&
                 load(lua, source, "") != LUA_OK && textAt(lua, -1).ends_with("<eof>");
  });
  return unfinished;
}

}  // namespace tellurion::script
