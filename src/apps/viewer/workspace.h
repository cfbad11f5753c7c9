#pragma once

#include "apps/viewer/background.h"
#include "apps/viewer/input.h"
#include "apps/viewer/plan.h"

namespace tellurion::viewer {

// Keeps a world in step with a plan's map layers. Maps are opened off the interface's thread.
class Workspace : public QObject {
 public:
  // `world` is that of the plan as it is now.
  Workspace(Plan& plan, World world, InputOptions options, WarningSink warn);

  const World& world() const { return world_; }
  const InputOptions& options() const { return options_; }
  // The maps that show, from the bottom up.
  std::vector<Input> inputs() const;

  // Takes maps from `opened` in place of those that are open, rather than read them again.
  void adopt(World opened);
  // Of the street maps that have no style of their own. Empty leaves it to each.
  void setMapStyle(const std::string& style);

  bool opening() const { return opening_; }
  // At once, if nothing is being opened.
  void whenOpen(Task task);

  Task onStart = [] {};
  // After a failure too, when the world is as it was.
  Task onChange = [] {};
  std::function<void(const Error&)> onFailure = [](const Error&) {};

 private:
  void follow();

  Plan& plan_;
  World world_;
  InputOptions options_;
  WarningSink warn_;
  std::shared_ptr<const scene::Scene> followed_;  // Null if its maps must open again.
  std::optional<World> adopted_;
  bool opening_ = false;
  std::vector<Task> waiting_;
  Worker worker_;
};

}  // namespace tellurion::viewer
