#pragma once

#include <QMainWindow>

#include "apps/cli/view_arguments.h"
#include "apps/viewer/area_panel.h"
#include "apps/viewer/map_input.h"
#include "apps/viewer/notices.h"
#include "apps/viewer/plan.h"
#include "apps/viewer/readout.h"
#include "apps/viewer/tools/editor.h"
#include "apps/viewer/workspace.h"

namespace tellurion::viewer {

// Joins the window's parts, and carries out what its menus and toolbar ask for.
class MainWindow : public QMainWindow {
 public:
  // Opens the inputs, or the example if there are none. `warn` hears of warnings too.
  [[nodiscard]] static Result<std::unique_ptr<MainWindow>> create(Graphics& graphics,
                                                                  ViewArguments arguments,
                                                                  const WarningSink& warn);

  ~MainWindow() override;

  // These work off the interface's thread, and report failure in the banner.
  void open(std::vector<Input> inputs);
  void closeAll();
  void setMapStyle(const std::string& style);
  void goTo(const QString& position);
  void showInputs();
  void savePicture(const QString& path);

  void showGlobe();

  // None of the above is under way, and the map is still and complete.
  bool idle() const;

  Plan& plan() { return plan_; }
  Editor& editor() { return editor_; }
  MapView& map() { return *map_; }
  AreaPanel& areaPanel() { return *areaPanel_; }
  const Readout& readout() const { return *readout_; }
  const Workspace& workspace() const { return workspace_; }

 private:
  MainWindow(Graphics& graphics, const ViewArguments& arguments, const World& world,
             const Camera& camera, WarningButton* warnings);

  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

  void applyChange(const Workspace::Change& change);
  void reportRefusals(const std::vector<Refusal>& refusals);
  void showInputNames();
  void showActivity();
  void frame(const Bounds& bounds);
  void flyWhenResolved(std::function<Result<Camera>()> resolve);

  WarningSink warn_;
  Plan plan_;
  Workspace workspace_;
  MapView* map_;
  MapInput input_;
  Editor editor_;
  ErrorBanner* banner_;
  Readout* readout_;
  AreaPanel* areaPanel_;
  int resolving_ = 0, saving_ = 0;
  Worker resolver_, saver_;
};

}  // namespace tellurion::viewer
