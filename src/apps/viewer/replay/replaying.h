#pragma once

#include <QDockWidget>

#include "apps/viewer/panels.h"
#include "apps/viewer/replay/replay_panel.h"
#include "feeds/recording/player.h"

namespace tellurion::viewer {

// Keeps the plan and its live entities at what a recording has for the timeline's time.
class Replaying : public QObject {
 public:
  // Its commands go at the end of the menu.
  Replaying(const Desk& desk, Panels& panels, QMenu& menu);

  // It takes the plan's place, but for the maps, at `time` or else at its start.
  void open(const std::filesystem::path& file, bool keepsView = false,
            std::optional<scene::Time> time = {});
  bool active() const { return players_.has_value(); }

  // Before a replay takes over the window. It calls `then`, unless the user declines.
  std::function<void(const Task& then)> makeWay = [](const Task& then) { then(); };

 private:
  struct Opened;
  void begin(const Opened& opened, bool keepsView, std::optional<scene::Time> time);
  void end();
  void leave();
  void follow();
  void showTitle();
  void showState();
  void visit(const feeds::RecordedEvent* event);
  void saveMoment();

  Desk desk_;
  Panels& panels_;
  JobStrip& jobs_;
  QList<QAction*> actions_;  // Those that need a replay.
  QAction* badge_;
  ReplayPanel* panel_;
  QDockWidget* dock_;

  struct Players {
    std::shared_ptr<const feeds::Recording> recording;
    feeds::PlanPlayer plan;
    feeds::PicturePlayer picture;
    std::shared_ptr<const scene::Scene> shown;
  };
  std::optional<Players> players_;
};

}  // namespace tellurion::viewer
