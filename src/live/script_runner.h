#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <unordered_map>

#include "live/protocol.h"
#include "scene/command.h"
#include "script/playback.h"

namespace tellurion::live {

// Runs a scene's scripts by the server's clock, on a thread of its own, so that a slow one delays
// nobody. They work on a copy of the scene, which users' edits reach too. Wherever its items differ
// from the shared ones, they are live entities: outside undo and the journal, as in a film.
class ScriptRunner {
 public:
  // `scene` has its own parts. That thread calls `onChanges` when there are some to take.
  ScriptRunner(scene::Scene scene, script::Host host, const SceneClock& clock,
               std::function<void()> onChanges);

  void setClock(const SceneClock& clock);
  void follow(scene::Command edit);

  struct Changes {
    std::vector<std::pair<scene::Id, scene::ItemPtr>> items;  // Null for one that is live no more.
    std::shared_ptr<const scene::Scene> scene;                // Theirs.
  };
  Changes take();

 private:
  void run(const std::stop_token& stop);
  Result<> step(const SceneClock& clock, std::vector<scene::Command>& edits,
                const std::stop_token& stop);
  void publish(const std::shared_ptr<const scene::Scene>& played);

  script::Host host_;
  std::function<void()> onChanges_;
  scene::Scene stored_;
  std::optional<script::Playback> playback_;
  scene::Time origin_, last_;  // Of their timers, and of the last step.
  std::shared_ptr<const scene::Scene> played_;
  std::unordered_map<scene::Id, std::pair<scene::ItemPtr, bool>>
      live_;  // And whether it is hidden.

  std::mutex mutex_;
  std::condition_variable_any never_;
  SceneClock clock_;
  std::vector<scene::Command> edits_;
  Changes changes_;
  std::jthread thread_;
};

}  // namespace tellurion::live
