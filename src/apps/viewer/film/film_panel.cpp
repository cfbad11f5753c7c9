#include "apps/viewer/film/film_panel.h"

#include <QAbstractItemView>
#include <QFrame>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QModelIndex>
#include <QPushButton>
#include <QScrollArea>
#include <QSignalBlocker>
#include <QVBoxLayout>

#include "apps/viewer/controls.h"
#include "apps/viewer/icons.h"
#include "engine/film/shots.h"

namespace tellurion::viewer {
namespace {

using Kind = scene::Shot::Kind;

constexpr int kRowHeight = 26;
constexpr scene::Seconds kChaseLength{10};

// In the order of the kinds.
constexpr std::array kKindNames{"Path", "Orbit", "Chase", "Still"};
constexpr std::array kKindIcons{"spline", "rotate-ccw", "navigation", "image"};

void fillRow(QTreeWidgetItem& row, const std::string& name, const QString& otherwise,
             const char* iconName, const QString& time) {
  row.setText(0, name.empty() ? otherwise : QString::fromStdString(name));
  row.setIcon(0, icon(iconName, QPalette::PlaceholderText));
  row.setText(1, time);
  row.setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
  row.setSizeHint(0, {0, kRowHeight});
  row.setFlags(row.flags() | Qt::ItemIsEditable);
}

// Rows are reused, since one may be ending its renaming.
void setRowCount(QTreeWidgetItem& parent, std::size_t count) {
  while (std::cmp_greater(parent.childCount(), count)) delete parent.child(parent.childCount() - 1);
  while (std::cmp_less(parent.childCount(), count)) parent.addChild(new QTreeWidgetItem);
}

QPushButton* textButton(const QString& text, const char* iconName, const QString& tip) {
  auto* button = new QPushButton(icon(iconName), text);
  button->setObjectName("film " + text);
  button->setToolTip(tip);
  return button;
}

}  // namespace

FilmPanel::FilmPanel(const Desk& desk)
    : desk_(desk),
      hint_(textLabel("quiet",
                      "Fly to a view and press Add Key, then do the same at the next. The camera "
                      "passes smoothly through them.\n\nOr add an orbit, a chase or a tour of the "
                      "bookmarks as a shot.")),
      form_(new ShotForm(desk.plan)),
      player_(new FilmPlayer(desk)) {
  tree_->setObjectName("shots");
  tree_->setAccessibleName("Shots and keys");
  tree_->setColumnCount(2);
  tree_->setHeaderHidden(true);
  tree_->setFrameShape(QFrame::NoFrame);
  tree_->setRootIsDecorated(false);
  tree_->setItemsExpandable(false);
  tree_->setIconSize({16, 16});
  tree_->setMinimumHeight(4 * kRowHeight);
  tree_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  tree_->header()->setStretchLastSection(false);
  tree_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
  tree_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
  tree_->installEventFilter(this);
  hint_->setAlignment(Qt::AlignTop);
  QPushButton* exporting = textButton("Export Film…", "upload", "Write an MP4, or frames");

  auto* upper = new QWidget;
  auto* list = new QVBoxLayout(upper);
  list->setContentsMargins(12, 4, 12, 0);
  list->addLayout(makeAddButtons());
  list->addWidget(hint_, 1);
  list->addWidget(tree_, 1);
  list->addLayout(makeEditButtons());
  list->addWidget(form_);
  auto* scroller = new QScrollArea;
  scroller->setWidget(upper);
  scroller->setWidgetResizable(true);
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroller->setMinimumWidth(upper->minimumSizeHint().width());
  auto* lower = new QVBoxLayout;
  lower->setContentsMargins(12, 4, 12, 12);
  lower->addWidget(player_);
  lower->addWidget(exporting);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addWidget(scroller, 1);
  column->addLayout(lower);

  connect(exporting, &QPushButton::clicked, this, [this] {
    player_->setPlaying(false);
    onExport();
  });
  connect(tree_, &QTreeWidget::currentItemChanged, this, &FilmPanel::showCurrent);
  connect(tree_, &QTreeWidget::itemActivated, this, &FilmPanel::goToCurrent);
  connect(tree_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* row) { rename(*row); });
  form_->onChange = [this](const scene::Shot& shot, const QString& title) {
    if (const auto entry = current())
      change(title, *entry, [&](scene::Film& film) { film.shots[entry->shot] = shot; });
  };
  form_->middleOfView = [this]() -> std::optional<LatLon> {
    const auto& surface = desk_.map.lastFrame().surface;
    const auto hit = surface ? surface->pick(glm::dvec2(surface->view().size) / 2.0) : std::nullopt;
    return hit ? std::optional(hit->place) : std::nullopt;
  };
  desk.plan.listen(Plan::Topic::kScene, this, [this] { refresh(current()); });
  refresh(Entry());
}

QLayout* FilmPanel::makeAddButtons() {
  QPushButton* key =
      textButton("Add Key", "camera", "Add this view to the path, after the chosen key");
  connect(key, &QPushButton::clicked, this, [this] { addKey(desk_.map.navigator().camera(), {}); });
  auto* menus = new QMenu(this);
  QToolButton* bookmark = iconButton("bookmark", "Add a Bookmark as a Key", [] {});
  bookmark->setMenu(
      addLiveMenu(*menus, "Bookmark Keys", [this](QMenu& menu) { fillBookmarkMenu(menu); }));
  bookmark->setPopupMode(QToolButton::InstantPopup);
  QPushButton* shot = textButton("Add Shot", "plus", "Add a shot, after a cut");
  shot->setMenu(addLiveMenu(*menus, "New Shots", [this](QMenu& menu) { fillShotMenu(menu); }));
  auto* row = new QHBoxLayout;
  row->setSpacing(4);
  row->addWidget(key, 1);
  row->addWidget(bookmark);
  row->addWidget(shot, 1);
  return row;
}

QLayout* FilmPanel::makeEditButtons() {
  auto* row = new QHBoxLayout;
  row->setSpacing(2);
  row->addWidget(goTo_ = iconButton("locate-fixed", "Go There", [this] { goToCurrent(); }));
  row->addWidget(setToView_ =
                     iconButton("camera", "Replace with This View", [this] { setToView(); }));
  row->addWidget(earlier_ = iconButton("chevron-up", "Move Earlier", [this] { move(-1); }));
  row->addWidget(later_ = iconButton("chevron-down", "Move Later", [this] { move(1); }));
  row->addStretch();
  row->addWidget(remove_ = iconButton("trash", "Delete from the Film", [this] { remove(); }));
  return row;
}

void FilmPanel::fillBookmarkMenu(QMenu& menu) {
  for (const scene::Bookmark& bookmark : desk_.plan.scene()->bookmarks) {
    addCommand(menu, plainMenuText(QString::fromStdString(bookmark.name)), {},
               [this, bookmark] { addKey(bookmark.camera, bookmark.name); });
  }
  if (menu.isEmpty()) menu.addAction("The plan has no bookmarks")->setEnabled(false);
}

void FilmPanel::fillShotMenu(QMenu& menu) {
  const auto offer = [&](const char* name, const std::optional<scene::Shot>& shot, Kind kind) {
    addCommand(
        menu, name, {}, [this, shot] { addShot(*shot); },
        kKindIcons[static_cast<std::size_t>(kind)])
        ->setEnabled(shot.has_value());
  };
  const Camera view = desk_.map.navigator().camera();
  const auto& scene = desk_.plan.scene();
  std::optional<scene::Shot> tour, chase, round;
  if (scene->bookmarks.size() > 1) tour = tourShot(scene->bookmarks);
  if (const auto item = selectedItem(desk_.plan)) {
    const scene::Time start = desk_.plan.time();
    chase = chaseShot(filmSetOf(desk_.workspace.world(), scene, 1), *item, start, 1, kChaseLength);
    round = orbitOfView().value_or(scene::Shot{.kind = Kind::kOrbit});
    round->item = item->id;
    round->place.reset();
  }
  offer("A &Path from This View", scene::Shot{.keys = {{{}, view}}}, Kind::kPath);
  offer("A &Tour of the Bookmarks", tour, Kind::kPath);
  offer("An &Orbit of This View", orbitOfView(), Kind::kOrbit);
  offer("An Orbit of the Selected &Item", round, Kind::kOrbit);
  offer("A &Chase of the Selected Item", chase, Kind::kChase);
  offer("A &Still of This View", stillShot(view), Kind::kStill);
}

FilmPanel::Entry FilmPanel::entryOf(const QTreeWidgetItem& row) const {
  const QModelIndex index = tree_->indexFromItem(&row);
  const auto own = static_cast<std::size_t>(index.row());
  return row.parent() ? Entry{static_cast<std::size_t>(index.parent().row()), own} : Entry{own};
}

std::optional<FilmPanel::Entry> FilmPanel::current() const {
  const QTreeWidgetItem* row = tree_->currentItem();
  return row ? std::optional(entryOf(*row)) : std::nullopt;
}

void FilmPanel::refresh(std::optional<Entry> wanted) {
  const auto& film = desk_.plan.scene()->settings.film;
  film_ = film ? *film : scene::Film();
  const QSignalBlocker quiet(tree_);
  QTreeWidgetItem& root = *tree_->invisibleRootItem();
  setRowCount(root, film_.shots.size());
  for (int i = 0; i < root.childCount(); ++i) {
    const scene::Shot& shot = film_.shots[static_cast<std::size_t>(i)];
    const auto kind = static_cast<std::size_t>(shot.kind);
    QTreeWidgetItem& row = *root.child(i);
    fillRow(row, shot.name, kKindNames[kind], kKindIcons[kind],
            QString::asprintf("%.1f s", lengthOf(shot).count()));
    setRowCount(row, shot.kind == Kind::kPath ? shot.keys.size() : 0);
    for (int k = 0; k < row.childCount(); ++k) {
      const scene::CameraKey& key = shot.keys[static_cast<std::size_t>(k)];
      fillRow(*row.child(k), key.name, QString("Key %1").arg(k + 1), "circle-dot",
              QString::asprintf("at %.1f s", key.at.count()));
    }
    row.setExpanded(true);
  }
  const auto nearest = [](QTreeWidgetItem& parent, std::size_t index) {
    return parent.child(std::min(static_cast<int>(index), parent.childCount() - 1));
  };
  if (QTreeWidgetItem* row = nearest(root, wanted.value_or(Entry()).shot)) {
    const bool toKey = wanted && wanted->key && row->childCount() > 0;
    tree_->setCurrentItem(toKey ? nearest(*row, *wanted->key) : row);
  }
  hint_->setVisible(film_.shots.empty());
  tree_->setVisible(!film_.shots.empty());
  showCurrent();
}

void FilmPanel::showCurrent() {
  const auto entry = current();
  const scene::Shot* shot = entry ? &film_.shots[entry->shot] : nullptr;
  form_->present(shot, entry ? entry->key : std::nullopt);
  for (QToolButton* button : {goTo_, setToView_, earlier_, later_, remove_})
    button->setVisible(shot != nullptr);
  if (!shot) return;
  const std::size_t index = entry->key.value_or(entry->shot);
  setToView_->setEnabled(entry->key || shot->kind != Kind::kPath);
  earlier_->setEnabled(index > 0);
  later_->setEnabled(index + 1 < (entry->key ? shot->keys.size() : film_.shots.size()));
}

// The window has commands of its own on these keys.
bool FilmPanel::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) return false;
  const int key = static_cast<QKeyEvent*>(event)->key();
  if (key != Qt::Key_Delete && key != Qt::Key_F2) return false;
  event->accept();
  if (event->type() == QEvent::KeyPress)
    key == Qt::Key_Delete ? remove() : tree_->editItem(tree_->currentItem(), 0);
  return true;
}

}  // namespace tellurion::viewer
