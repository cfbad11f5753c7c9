#pragma once

#include <QCheckBox>
#include <QFormLayout>
#include <QScrollArea>
#include <QTabBar>

#include "apps/viewer/analysis/area_settings.h"
#include "apps/viewer/desk.h"

namespace tellurion::viewer {

// Sets up and runs a viewshed, radio coverage or searched ground, and tells of the last result.
class JobPanel : public QWidget {
 public:
  JobPanel(Desk desk, Terms& terms, std::function<QString(LatLon)> positionText);
  ~JobPanel() override { silenceFields(*this); }

  void turnTo(AreaRequest::Kind kind, bool withRareSettings = false);
  // The site while no entity is selected, in place of the middle of the view.
  void setPoint(LatLon point);
  void run();
  // Stops its job and forgets its result, as for another plan.
  void abandon();
  // Reads the terms and the selection again.
  void refresh();

  // Null while there is none.
  const std::shared_ptr<const ResultRaster>& result() const { return result_; }
  const std::string& table() const { return table_; }
  QAction* saveAction() const { return save_; }
  bool idle() const { return !jobs_->running(); }

  Task onTermsChange = [] {};

 private:
  struct Row {
    AreaSetting setting;
    Field* field;
  };

  void showEvent(QShowEvent* event) override;
  void buildForm();
  AreaSetting pointSetting();
  Subjects subjects() const;
  QString addToPlan(AreaResult result);

  Desk desk_;
  Terms& terms_;
  std::function<QString(LatLon)> positionText_;
  AreaRequest request_;
  std::optional<LatLon> point_;
  std::shared_ptr<const ResultRaster> result_;
  std::string table_;

  QTabBar* kinds_ = new QTabBar;
  QScrollArea* scroller_ = new QScrollArea;
  QLabel* about_;
  QFormLayout* form_ = nullptr;  // Made when the panel first shows.
  std::vector<Row> rows_;
  QCheckBox* more_ = new QCheckBox("More settings");
  FactList* facts_ = new FactList("resultFacts");
  QLabel* refusal_;
  QPushButton* run_;
  QAction* save_ = new QAction("Save the Result…", this);
  JobStrip* jobs_ = new JobStrip;
};

}  // namespace tellurion::viewer
