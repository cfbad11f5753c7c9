#pragma once

#include <QComboBox>
#include <QShowEvent>

#include "apps/viewer/desk.h"

class QFormLayout;

namespace tellurion::scene {
struct Field;
}

namespace tellurion::viewer {

class DayControls;

// Flat, Hillshade or Sun, as the plan has it.
QComboBox* makeLightChoice(Plan& plan);

// The time of day, the weather and their keyframes.
class EnvironmentPanel : public QWidget {
 public:
  explicit EnvironmentPanel(const Desk& desk);

  // After the view has moved, since the time of day is that of the place in view.
  void followView();

 private:
  void showEvent(QShowEvent* event) override;

  void addPresets();
  void addKeyframes();
  void addFields();
  void addNumber(const scene::Field& field);
  void addSwitch(const scene::Field& field);
  void addColour(const scene::Field& field);
  void present();

  Desk desk_;
  QFormLayout* form_;
  DayControls* day_ = nullptr;
  LatLon place_;
  std::vector<std::function<void(const scene::Environment&)>> presenters_;
  Worker surveyor_;
};

}  // namespace tellurion::viewer
