#pragma once

#include <QLineEdit>
#include <QTabWidget>

#include "apps/viewer/area_page.h"

namespace tellurion::viewer {

// Fetches, packs and checks an area. The box shows on the map while the panel does.
class AreaPanel : public QWidget {
 public:
  enum Page { kFetch, kPack, kCheck };

  AreaPanel(MapView& map, const Workspace& workspace, const WarningSink& warn);

  ~AreaPanel() override;

  void turnTo(Page page);
  void refresh();

  // No job is running, and no size is awaited.
  bool idle() const;
  const AreaBox& box() const { return *box_; }

  std::function<void(const std::string& file)> onMade;
  std::function<void(const Bounds&)> onTyped;

 private:
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;
  void takeTypedBounds();
  void showArea();
  AreaPage& page() const;

  AreaBox* box_;
  QLabel *size_, *hint_;
  QLineEdit* bounds_;
  QPushButton *draw_, *clear_;
  QTabWidget* pages_;
  JobStrip* jobs_;
};

}  // namespace tellurion::viewer
