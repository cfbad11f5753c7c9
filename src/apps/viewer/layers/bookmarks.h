#pragma once

#include <QListWidget>
#include <QMenu>

#include "apps/viewer/map_view.h"
#include "apps/viewer/plan.h"

namespace tellurion::viewer {

// A plan's saved views, as a menu and as a list, which is hidden while there are none.
class Bookmarks : public QWidget {
 public:
  Bookmarks(Plan& plan, MapView& map);

  QMenu* menu() const { return menu_; }

 private:
  void add();
  void goTo(int index);
  void change(int index, const QString& title, const std::function<void(scene::Bookmark&)>& edit);
  void remove(int index);
  void refresh();
  bool eventFilter(QObject* watched, QEvent* event) override;

  Plan& plan_;
  MapView& map_;
  QListWidget* list_ = new QListWidget;
  QMenu* menu_;
  QList<QAction*> entries_;
  std::vector<scene::Bookmark> shown_;
};

}  // namespace tellurion::viewer
