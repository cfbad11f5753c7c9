#pragma once

#include <QDockWidget>

#include "apps/cli/view_arguments.h"
#include "apps/viewer/live/live_clock.h"
#include "apps/viewer/live/live_panel.h"
#include "apps/viewer/live/live_pick.h"

namespace tellurion::viewer {

struct Panels;

// Joins all that is live to the window: the menu, the panel, the status and the clock. Destroy it
// before what it was given.
class LiveDesk : public QObject {
 public:
  LiveDesk(const Desk& desk, Editor& editor, Panels& panels);
  ~LiveDesk() override;

  // Opens the command line's feeds, and once the window is running joins its server.
  [[nodiscard]] Result<> start(const ViewArguments& arguments);

  QMenu* menu() const { return menu_; }
  ServerLink& link() { return link_; }
  LocalFeeds& feeds() { return feeds_; }

  void click(glm::dvec2 pixel) { pick_.click(pixel); }
  // Call it after each frame.
  void followFrame();

 private:
  LiveActions addCommands();
  void joinParts();
  std::optional<LiveClock::Present> present() const;
  void tick(scene::Time time);
  void noteSources();
  void showState();
  void leave();
  void announce(const std::vector<feeds::Alert>& alerts);
  void showNotice();
  void visit(const feeds::Alert& alert);
  void frameWhenThere();

  Desk desk_;
  Editor& editor_;
  const QWidget& search_;
  ServerLink link_;
  LocalFeeds feeds_;
  LiveClock clock_;
  LivePick pick_;
  QMenu* menu_;
  LiveActions actions_;
  LivePanel* panel_;
  QDockWidget* dock_;
  QToolButton *status_ = new QToolButton, *back_ = new QToolButton;
  std::vector<feeds::Alert> unannounced_;  // The newest first.
  std::size_t feedCount_ = 0;
  bool keepsView_ = false;  // The command line has placed the camera.
  bool readOnly_ = false;
  // Set while the live entities are to be framed: when, if any have come.
  struct Framing {
    std::optional<Instant> due;
  };
  std::optional<Framing> framing_;
};

}  // namespace tellurion::viewer
