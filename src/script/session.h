#pragma once

#include "scene/command.h"
#include "script/host.h"

namespace tellurion::script {

struct Context;

enum class Role : std::uint8_t {
  kProgram,  // Run by name.
  kConsole,  // Typed or run in the viewer. Its commands are kept, for the viewer to apply.
  kScene,    // Carried by a scene. Every run of it goes alike.
};

// Lua with the API of docs/scripting.md, working on its own copy of a scene. One thread at a time
// uses it. Errors name the file and the line.
class Session {
 public:
  Session(Host host, const std::shared_ptr<const scene::Scene>& scene, Role role);
  ~Session();

  // For the calls that follow.
  void setStop(std::stop_token stop);

  [[nodiscard]] Result<> run(std::string_view source, const std::string& name);
  [[nodiscard]] Result<> runFile(const std::filesystem::path& file,
                                 const std::vector<std::string>& arguments = {});
  // As a console does: the values of an expression are printed.
  [[nodiscard]] Result<> evaluate(std::string_view source);

  // Runs, in order, the timers that are due by then.
  [[nodiscard]] Result<> advanceTo(scene::Seconds sinceEpoch);
  std::optional<scene::Seconds> lastTimer() const;
  bool hasTimers();

  // These two tell the script's handlers.
  [[nodiscard]] Result<> select(scene::IdSet items);
  [[nodiscard]] Result<> click(const scene::Position& place);

  // What a script works on, and what it leaves.
  struct State {
    std::shared_ptr<const scene::Scene> scene;
    scene::Seconds sinceEpoch{0};
    std::optional<Camera> camera;
    scene::IdSet selection;
    std::shared_ptr<const Shading> shading;
    scene::Seconds furthestTimer{0};  // Of those set so far that do not repeat.
  };
  // Carries on with another state, such as the viewer's after an edit. Its shading stays.
  void resume(State state, std::optional<World> world = {});
  [[nodiscard]] Result<State> state();
  // Of a console, what has been done to the scene since the last call. Ask for the state first.
  scene::Command takeChanges();

  std::optional<int> exitStatus() const;  // Of os.exit, which ends only the script.

 private:
  std::unique_ptr<Context> context_;
};

// Whether it is the start of a statement whose end has yet to be typed.
bool isUnfinished(std::string_view source);

}  // namespace tellurion::script
