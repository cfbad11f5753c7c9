#pragma once

#include <QCheckBox>
#include <QDateEdit>
#include <QFormLayout>
#include <QLabel>
#include <QSlider>

#include "apps/viewer/plan.h"

namespace tellurion::viewer {

// The sky's date and time of day, in mean solar time at a place.
class DayControls : public QObject {
 public:
  // It adds its rows to the form, whose widget owns it.
  DayControls(Plan& plan, QFormLayout& form);

  void present(LatLon place);

 private:
  scene::Time skyTime() const;
  void setSkyTime(scene::Time time);
  void setLocalTime();
  void presentSunTimes(std::chrono::sys_days day);

  Plan& plan_;
  LatLon place_;
  bool shifted_ = false;
  QDateEdit* date_ = new QDateEdit;
  QSlider* minutes_ = new QSlider(Qt::Horizontal);
  QLabel* clock_ = new QLabel;
  QLabel* sunTimes_ = new QLabel;
  QCheckBox* skyOnly_ = new QCheckBox("Move only the sky");
};

}  // namespace tellurion::viewer
