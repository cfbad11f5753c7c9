#pragma once

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QTreeView>

#include "apps/viewer/desk.h"
#include "apps/viewer/space/pass_model.h"
#include "apps/viewer/space/sky_plot.h"

namespace tellurion::viewer {

// Lists when the selected satellites, or else all, pass over a site, from the plan's time on.
class PassesPanel : public QWidget {
 public:
  PassesPanel(Desk desk, std::function<QString(const QString& suffix)> suggestPath);

  // For the dock's title, which then owns them.
  QWidget* controls() const { return controls_; }

  void findFrom(const QString& position);

 private:
  void addControls();
  // The typed position, or else the selected entity, or else the centre of the map.
  Result<StatedSite> site() const;
  scene::ItemPtr selectedSite() const;
  void find();
  void present(const std::shared_ptr<const PassesReport>& report);
  void choose(const QModelIndex& cell);
  void save();

  Desk desk_;
  std::function<QString(const QString&)> suggestPath_;
  JobStrip& jobs_;
  PassModel model_;
  QWidget* controls_ = new QWidget;
  QLineEdit* site_ = new QLineEdit;
  QDoubleSpinBox *hours_ = new QDoubleSpinBox, *elevation_ = new QDoubleSpinBox;
  QCheckBox* visible_ = new QCheckBox("Visible");
  QAbstractButton* save_ = nullptr;
  QTreeView* table_ = new QTreeView;
  QLabel* summary_;
  SkyPlot* sky_ = new SkyPlot;
};

}  // namespace tellurion::viewer
