#pragma once

#include "apps/viewer/desk.h"
#include "script/session.h"

namespace tellurion::viewer {

// The user's own Lua. It runs off the interface's thread, on a copy of the plan, and what it has
// done is then applied to the plan as one step, also if it failed or was stopped part-way.
class ConsoleSession : public QObject {
 public:
  ConsoleSession(Desk desk, std::function<void(const std::string&)> print);
  ~ConsoleSession() override;

  using Job = std::function<Result<>(script::Session&)>;
  // Jobs take turns. `title` names the step.
  void run(const QString& title, Job job);
  void click(const scene::Position& place);

  bool busy() const { return busy_; }
  void stop();

  Task onChange = [] {};  // Of busy().
  std::function<void(const Error&)> onError = [](const Error&) {};

 private:
  struct Outcome;
  void startNext();
  void finish(const QString& title, const script::Session::State& given, const Outcome& outcome);

  Desk desk_;
  std::function<void(const std::string&)> print_;
  std::unique_ptr<script::Session> session_;  // Null until it is first used.
  std::deque<std::pair<QString, Job>> waiting_;
  std::stop_source stop_;
  bool busy_ = false, hasTimers_ = false;
  Worker worker_;
};

}  // namespace tellurion::viewer
