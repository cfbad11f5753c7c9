#pragma once

#include <QTreeWidget>

#include <map>

#include "apps/viewer/plan.h"

namespace tellurion::viewer {

// A plan's layers, the top one first. Rows are shown, locked, renamed and dragged in place, and the
// current row is the plan's active layer.
class LayerTree : public QTreeWidget {
 public:
  enum Column { kName, kCount, kLock, kEye };

  explicit LayerTree(Plan& plan);

  // Map layers that could not be opened, each with the reason.
  void setFaults(std::map<scene::Id, QString> faults);
  void rename(scene::Id layer);
  void toggleVisible(scene::Id layer);
  void toggleLocked(scene::Id layer);

  QTreeWidgetItem* rowOf(scene::Id layer) const;
  static scene::Id layerOf(const QTreeWidgetItem* row);

  std::function<void(scene::Id)> onDoubleClick;

 private:
  struct Drop {
    scene::Id parent;
    std::size_t index;  // As moveLayer takes it.
    QRect mark;         // A line between rows, or the row that takes it in.
  };

  void refresh();
  void addRows(const std::vector<scene::Layer>& layers, QTreeWidgetItem& parent);
  void describe(const scene::FlatLayer& flat, QTreeWidgetItem& row) const;
  std::optional<Drop> dropAt(QPoint point) const;

  void mousePressEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void changeEvent(QEvent* event) override;

  Plan& plan_;
  std::map<scene::Id, QTreeWidgetItem*> rows_;
  std::vector<std::pair<scene::Id, std::size_t>> outline_;  // Each layer, and its children's count.
  std::map<scene::Id, bool> expanded_;
  std::map<scene::Id, QString> faults_;
  scene::Id grabbed_;
  QPoint grabbedAt_;
  std::optional<Drop> drop_;
};

}  // namespace tellurion::viewer
