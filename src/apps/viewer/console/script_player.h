#pragma once

#include "apps/viewer/desk.h"
#include "script/playback.h"

namespace tellurion::viewer {

// Runs a plan's own scripts off the interface's thread, and keeps up with its edits and its clock.
class ScriptPlayer : public QObject {
 public:
  ScriptPlayer(Desk desk, std::function<void(const std::string&)> print);
  ~ScriptPlayer() override;

  // Trust is given to the scripts as they are now, and ends when they change.
  bool trusted() const;
  void setTrusted(bool trusted);

  // After a failure or stop(), they rest until they change or are started again.
  bool resting() const { return resting_; }
  void stop();
  void restart();
  // As for a plan that has just been opened: the scripts may set the time and the camera.
  void expectAnotherPlan();

  bool busy() const { return busy_; }
  void click(const scene::Position& place);

  // A playback of its own, for an export. Null if no scripts are running.
  std::shared_ptr<script::Playback> newPlayback() const;

  // Its scene is the plan as the scripts show it, or null for the plan itself.
  std::function<void(const script::Session::State&)> onScene = [](const auto&) {};
  Task onChange = [] {};  // Of busy(), resting() or trusted().
  std::function<void(const Error&)> onError = [](const Error&) {};

 private:
  using Event = std::function<Result<>(script::Session&)>;
  void tell(Event event);
  void follow();
  void show(const script::Session::State& state);

  Desk desk_;
  std::function<void(const std::string&)> print_;
  scene::Shared<scene::Scripts> scripts_, trusted_;
  std::shared_ptr<script::Playback> playback_;
  std::shared_ptr<const scene::Scene> played_;
  std::optional<scene::Time> playedTime_;
  std::optional<Camera> camera_;  // The last that the scripts set.
  std::vector<Event> events_;
  std::stop_source stop_;
  bool busy_ = false, resting_ = false, opening_ = true;
  Worker worker_;
};

}  // namespace tellurion::viewer
