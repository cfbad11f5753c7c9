// Controls for a plan's contours, slope, grid and labels, which are settings of its scene.
#pragma once

#include <QMenu>

#include "apps/viewer/plan.h"

class QComboBox;

namespace tellurion::viewer {

class AidsControls : public QWidget {
 public:
  explicit AidsControls(Plan& plan);

  // The same settings, for the View menu.
  QList<QAction*> menuActions() const { return menu_->actions(); }
  void showDrawnInterval(double metres);

 private:
  void addSwitch(const QString& name, const char* keys, const char* tip, bool scene::Aids::*field);
  template <class Value>
  QComboBox* addChoice(const QString& name, const char* tip, Value scene::Aids::*field,
                       const std::vector<std::pair<QString, Value>>& choices);
  void change(const QString& title, const std::function<void(scene::Aids&)>& edit);
  void follow(const std::function<void(const scene::Aids&)>& show);

  Plan& plan_;
  QMenu* menu_;
  QComboBox* interval_ = nullptr;
};

}  // namespace tellurion::viewer
