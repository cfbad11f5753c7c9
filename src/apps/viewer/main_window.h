#pragma once

#include <QMainWindow>

#include "apps/cli/view_arguments.h"
#include "apps/viewer/analysis/analysis.h"
#include "apps/viewer/area_panel.h"
#include "apps/viewer/desk.h"
#include "apps/viewer/map_input.h"
#include "apps/viewer/readout.h"
#include "apps/viewer/tools/editor.h"

namespace tellurion::viewer {

class Console;
class EnvironmentPanel;
class LiveDesk;
class ReplayDesk;
struct Panels;
class Space;
class Start;

// Joins the window's parts.
class MainWindow : public QMainWindow {
 public:
  // Opens the inputs, or the example if there are none. `warn` hears of warnings too.
  [[nodiscard]] static Result<std::unique_ptr<MainWindow>> create(Graphics& graphics,
                                                                  ViewArguments arguments,
                                                                  const WarningSink& warn);

  ~MainWindow() override;

  // A plan's file alone takes this plan's place, and anything else is added to it. The work is
  // done off the interface's thread, and failure is reported in the banner.
  void open(std::vector<Input> inputs);

  // No work is under way, and the map is still and complete.
  bool idle() const;

  Plan& plan() { return plan_; }
  Editor& editor() { return editor_; }
  MapView& map() { return *map_; }
  Pilot& pilot() { return pilot_; }
  Panels& panels() { return *panels_; }
  Analysis& analysis() { return *analysis_; }
  AreaPanel& areaPanel() { return *areaPanel_; }
  EnvironmentPanel& environmentPanel() { return *environmentPanel_; }
  Space& space() { return *space_; }
  Start& start() { return *start_; }
  Console& console() { return *console_; }
  LiveDesk& live() { return *live_; }
  const Readout& readout() const { return *readout_; }
  Workspace& workspace() { return workspace_; }

 private:
  MainWindow(Graphics& graphics, const ViewArguments& arguments, const OpenedView& opened,
             WarningButton* warnings);

  void connectParts();
  void connectConsole(const ViewArguments& arguments);
  JobStrip& addJobStrip();
  void say(const QString& text);
  void showWorld();
  void showFaults();

  bool event(QEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

  WarningSink warn_;
  Plan plan_;
  Workspace workspace_;
  MapView* map_;
  MapInput input_;
  Editor editor_;
  Pilot pilot_;
  ErrorBanner* banner_ = new ErrorBanner;
  Readout* readout_;
  AreaPanel* areaPanel_;
  EnvironmentPanel* environmentPanel_ = nullptr;
  Console* console_ = nullptr;
  LiveDesk* live_ = nullptr;
  ReplayDesk* replay_ = nullptr;
  QLabel* message_ = new QLabel;
  QTimer messageTimer_;
  std::vector<std::unique_ptr<JobStrip>> jobs_;
  std::unique_ptr<Panels> panels_;
  std::unique_ptr<Analysis> analysis_;
  std::unique_ptr<Space> space_;
  std::unique_ptr<Start> start_;
  scene::IdSet faulty_;           // The map layers that are known not to open.
  std::optional<QSize> mapSize_;  // Wanted once the window shows.
  bool closing_ = false;          // It waits for a file to be written.
};

}  // namespace tellurion::viewer
