#pragma once

#include <QTimer>

#include "apps/viewer/live/pace.h"
#include "apps/viewer/map_view.h"
#include "apps/viewer/plan.h"

namespace tellurion::viewer {

// Keeps the plan's time at the present, until something else sets it. It asks for frames only as
// often as motion would show.
class LiveClock : public QObject {
 public:
  struct Present {
    scene::Time time;
    double rate = 1;
  };
  LiveClock(Plan& plan, MapView& map);

  // Nothing while nothing is live, and the clock then stops.
  std::function<std::optional<Present>()> present;
  // Before each step, with the time that the plan is about to have.
  std::function<void(scene::Time)> onTick;
  Task onChange = [] {};  // Of running() or following().

  void follow();
  // Something has changed, so the next step comes soon.
  void hurry();
  // Call it after each frame.
  void followFrame();

  bool running() const { return running_; }
  bool following() const { return following_; }

 private:
  void tick();
  void showPresent();
  void setState(bool running, bool following);

  Plan& plan_;
  MapView& map_;
  QTimer timer_;
  Pace pace_;
  scene::Seconds step_{0};
  Instant measured_;
  Camera camera_;
  bool running_ = false, following_ = false;
  bool setting_ = false;  // The change of time is this clock's own.
};

}  // namespace tellurion::viewer
