#pragma once

#include <QEvent>
#include <QLabel>
#include <QLayout>
#include <QMenu>
#include <QToolButton>
#include <QTreeWidget>
#include <QTreeWidgetItem>

#include "apps/viewer/film/film_player.h"
#include "apps/viewer/film/shot_form.h"

namespace tellurion::viewer {

// Lists the shots of the plan's film with their keys, and edits them by commands.
class FilmPanel : public QWidget {
 public:
  explicit FilmPanel(const Desk& desk);

  FilmPlayer& player() { return *player_; }
  bool idle() const { return player_->idle(); }

  Task onExport = [] {};

 private:
  // A shot, or one of its keys.
  struct Entry {
    std::size_t shot = 0;
    std::optional<std::size_t> key;
  };

  QLayout* makeAddButtons();
  QLayout* makeEditButtons();
  void fillShotMenu(QMenu& menu);
  void fillBookmarkMenu(QMenu& menu);

  void addKey(const Camera& camera, const std::string& name);
  void addShot(scene::Shot shot);
  void move(int steps);
  void setToView();
  void remove();
  void rename(const QTreeWidgetItem& row);
  void goToCurrent();
  // Afterwards `then` is the current entry.
  void change(const QString& title, Entry then, const std::function<void(scene::Film&)>& edit);

  // The ground in the middle of the view, as an orbit that starts from the view.
  std::optional<scene::Shot> orbitOfView() const;
  Entry entryOf(const QTreeWidgetItem& row) const;
  std::optional<Entry> current() const;
  void refresh(std::optional<Entry> wanted);
  void showCurrent();
  bool eventFilter(QObject* watched, QEvent* event) override;

  Desk desk_;
  scene::Film film_;
  QTreeWidget* tree_ = new QTreeWidget;
  QLabel* hint_;
  ShotForm* form_;
  FilmPlayer* player_;
  QToolButton *goTo_, *setToView_, *earlier_, *later_, *remove_;
};

}  // namespace tellurion::viewer
