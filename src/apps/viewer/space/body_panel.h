#pragma once

#include <QTreeWidget>

#include "apps/viewer/background.h"
#include "astro/solar_system.h"

namespace tellurion::viewer {

// The bodies as a tree, each under the one that it goes round.
class BodyPanel : public QWidget {
 public:
  // `commands` become buttons under the tree, and `switches` check boxes.
  BodyPanel(const QList<QAction*>& commands, const QList<QAction*>& switches);

  void present(std::shared_ptr<const astro::SolarSystem> system);
  // Empty for none.
  void highlight(const std::string& name);

  std::function<void(const std::string&)> onSelect, onActivate;

 private:
  QTreeWidget* tree_ = new QTreeWidget;
  std::shared_ptr<const astro::SolarSystem> system_;
  std::vector<QTreeWidgetItem*> rows_;  // In the system's order.
};

}  // namespace tellurion::viewer
