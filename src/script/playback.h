#pragma once

#include "script/session.h"

namespace tellurion::script {

bool hasScripts(const scene::Scene& scene);

// A scene as its own scripts leave it, as a function of the time: their bodies run first, and then
// their timers, from the epoch on. To go back it starts again. The scene that it was given never
// changes. One thread at a time uses it.
class Playback {
 public:
  Playback(std::shared_ptr<const scene::Scene> scene, Host host);

  void setStop(std::stop_token stop);
  // After an edit. It starts again, and prints nothing that it has printed already.
  void setScene(std::shared_ptr<const scene::Scene> scene, World world);

  // After the scripts' bodies, and before any timer. Its camera is not set.
  [[nodiscard]] Result<Session::State> opening();
  // They take the place of the opening's, as where the command line outranks the scripts.
  void overrule(scene::Settings settings);

  // Its camera is set only if a timer or an event has set one. After an error, it starts again.
  [[nodiscard]] Result<Session::State> at(scene::Time time);
  // Puts that into a picture of that time.
  [[nodiscard]] Result<> direct(Picture& picture, Camera& camera);

  // For events that do not come from the clock. Null until it has started, and after an error.
  Session* session() { return session_.get(); }

 private:
  Result<> start();

  std::shared_ptr<const scene::Scene> scene_;
  Host host_;
  std::stop_token stop_;
  std::optional<scene::Settings> settings_;
  scene::Time epoch_;
  std::unique_ptr<Session> session_;
  // Lines of this run, and of the longest so far, so that a replay prints nothing twice.
  std::size_t printed_ = 0, mostPrinted_ = 0;
};

}  // namespace tellurion::script
