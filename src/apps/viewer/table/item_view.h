#pragma once

#include <QTableView>

#include "apps/viewer/plan.h"
#include "apps/viewer/table/item_model.h"

namespace tellurion::viewer {

// A table whose selection is the plan's. Qt's own selection, a list of ranges, would take minutes
// over 100,000 scattered rows.
class ItemView : public QTableView {
 public:
  ItemView(Plan& plan, ItemModel& model);

  void selectAll() override;
  // Scrolls to the first selected row, unless one is in view.
  void revealSelection();

  std::function<void(const scene::Item&)> onActivate;

 private:
  void choose(int row, Qt::KeyboardModifiers modifiers);
  void selectRows(int first, int last, bool adding);
  void select(scene::IdSet items);

  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  bool event(QEvent* event) override;

  Plan& plan_;
  ItemModel& model_;
  int anchor_ = 0, cursor_ = -1;  // Rows.
  bool selecting_ = false;
};

}  // namespace tellurion::viewer
