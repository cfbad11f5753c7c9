// The native half of the API. library/ makes it pleasant, but decides nothing about trust.
#pragma once

#include "script/confinement.h"
#include "script/interpreter.h"
#include "script/session.h"
#include "script/workbench.h"

namespace tellurion::script {

// What a session's native functions share.
struct Context {
  Context(Host givenHost, const std::shared_ptr<const scene::Scene>& scene, Role givenRole);

  scene::Id newId();
  const World& world();
  scene::ItemPtr itemAt(lua_State* state, int index) const;  // Never null.
  scene::Time time() const { return bench.outline().settings.epoch + now; }

  // These three are for use within Interpreter::protect.
  void runTimers(lua_State* state, scene::Seconds until);
  // As Caller::direct. `shown` is the script's scene as the picture last had it.
  void direct(lua_State* state, Picture& picture, Camera& view,
              std::shared_ptr<const scene::Scene>& shown);
  void print(const std::string& line);

  Host host;
  Role role;
  Workbench bench;
  Confinement confinement;
  scene::Seconds now{0};  // Since the epoch.
  std::optional<scene::Seconds> lastTimer;
  scene::Seconds furthestTimer{0};
  bool inTimer = false;
  std::optional<Camera> camera;  // The viewer's, or the last that the script set.
  scene::IdSet selection;
  std::shared_ptr<const Shading> shading;  // For every picture that the script has a part in.
  std::optional<int> exitStatus;
  std::size_t printedBytes = 0;
  std::uint64_t idsMade = 0;
  std::shared_ptr<const scene::Scene> mapped;  // What host.world is of.
  Interpreter lua;                             // Last, since a finaliser may use the rest.
};

scene::Id idAt(lua_State* lua, int index);
void pushId(lua_State* lua, scene::Id id);  // Nil for none.

void bindScene(Context& context);
void bindPlaces(Context& context);
void bindShading(Context& context);  // Only for trusted scripts.
void bindFiles(Context& context);    // And commands. Only for trusted scripts.

}  // namespace tellurion::script
