#pragma once

#include <QComboBox>
#include <QLineEdit>
#include <QTimer>
#include <QToolBar>

#include "apps/viewer/plan.h"
#include "apps/viewer/timeline/time_ruler.h"
#include "base/clock.h"

namespace tellurion::viewer {

// Plays, pauses and sets a plan's time. While it is paused, no timer runs.
class Timeline : public QToolBar {
 public:
  explicit Timeline(Plan& plan);

  // Its actions, for the menu bar.
  QMenu* menu() const { return menu_; }

  void setPlaying(bool playing);

  // What the plan's scripts make of it gives the range instead. Null for the plan itself.
  // It then reaches a little past their furthest timer.
  void followScripted(std::shared_ptr<const scene::Scene> scripted, scene::Seconds furthestTimer);
  // A recording's period outranks both, at any rate. It pauses.
  void followRecording(std::optional<scene::Period> period, std::vector<TimeRuler::Mark> marks);

  // Enter has been pressed in its field, which no longer needs the keys.
  std::function<void()> onEntered = [] {};
  std::function<void(const Error&)> onError = [](const Error&) {};
  // After each step of the clock, with its rate. That is negative backward, and 0 when it stops, or
  // is being scrubbed.
  std::function<void(double rate)> onRun = [](double) {};

 private:
  void addControls();
  void advance();
  void findTracks();
  void showTime();
  void takeTypedTime();
  double rate() const;  // Negative backward.
  // The tracks, unless the rate is meant for the heavens and would cross them in a blink.
  std::optional<scene::Period> bounds() const;
  // Of the ruler: those bounds, or else the day, the year or the century, as suits the rate.
  scene::Period range() const;

  Plan& plan_;
  std::shared_ptr<const scene::Scene> scripted_;
  scene::Seconds furthestTimer_{0};
  QMenu* menu_;
  QAction *play_ = nullptr, *loop_ = nullptr, *reverse_ = nullptr;
  QComboBox* rate_ = new QComboBox;
  QLineEdit* text_ = new QLineEdit;
  TimeRuler* ruler_ = new TimeRuler;
  std::optional<scene::Period> tracks_, recorded_;
  bool rateChosen_ = false;
  QTimer ticker_;
  Instant lastTick_, lastScrub_;
};

}  // namespace tellurion::viewer
