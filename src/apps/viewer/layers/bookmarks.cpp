#include "apps/viewer/layers/bookmarks.h"

#include <QBoxLayout>
#include <QKeyEvent>

#include "apps/viewer/controls.h"
#include "apps/viewer/icons.h"
#include "scene/edits.h"

namespace tellurion::viewer {
namespace {

constexpr int kRowHeight = 26, kMostRows = 7, kWithKeys = 9;

}  // namespace

Bookmarks::Bookmarks(Plan& plan, MapView& map)
    : plan_(plan), map_(map), menu_(new QMenu("&Bookmarks", this)) {
  withTip(addCommand(
              *menu_, "&Add Bookmark", {{"Ctrl+B"}}, [this] { add(); }, "bookmark-plus"),
          "Bookmark this view");
  menu_->addSeparator();
  list_->setObjectName("bookmarks");
  list_->setAccessibleName("Bookmarks");
  list_->setFrameShape(QFrame::NoFrame);
  list_->viewport()->setAutoFillBackground(false);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setIconSize({16, 16});
  list_->installEventFilter(this);
  QLabel* title = sectionLabel("Bookmarks");
  title->setContentsMargins(6, 6, 0, 0);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(6, 0, 6, 6);
  column->addWidget(title);
  column->addWidget(list_);

  auto* context = new QMenu(this);
  addCommand(
      *context, "&Rename Bookmark", {}, [this] { list_->edit(list_->currentIndex()); }, "pencil");
  addCommand(
      *context, "Set to This &View", {},
      [this] {
        change(list_->currentRow(), "Change Bookmark",
               [this](scene::Bookmark& one) { one.camera = map_.navigator().camera(); });
      },
      "camera");
  addCommand(
      *context, "&Delete Bookmark", {}, [this] { remove(list_->currentRow()); }, "trash");
  list_->setContextMenuPolicy(Qt::CustomContextMenu);
  connect(list_, &QWidget::customContextMenuRequested, this, [this, context](QPoint point) {
    if (list_->itemAt(point)) context->popup(list_->viewport()->mapToGlobal(point));
  });
  for (const auto signal : {&QListWidget::clicked, &QListWidget::activated}) {
    connect(list_, signal, this, [this](const QModelIndex& index) { goTo(index.row()); });
  }
  connect(list_, &QListWidget::itemChanged, this, [this](QListWidgetItem* row) {
    change(list_->row(row), "Rename Bookmark",
           [&](scene::Bookmark& one) { one.name = row->text().toStdString(); });
  });
  plan.listen(Plan::Topic::kScene, this, [this] { refresh(); });
  hide();
  refresh();
}

void Bookmarks::add() {
  const std::string name = fmt::format("View {}", shown_.size() + 1);
  plan_.apply(scene::addBookmark({scene::newId(), name, map_.navigator().camera()}),
              "Add Bookmark");
  list_->setCurrentRow(list_->count() - 1);
  if (isVisible()) list_->edit(list_->currentIndex());
}

void Bookmarks::goTo(int index) {
  const Camera& camera = shown_.at(index).camera;
  if (const auto body = bodyNamed(map_.world(), camera.body); !body)
    return plan_.onRefusal(body.error());
  map_.navigate().setProjection(camera.projection);
  map_.navigate().flyTo(camera);
}

void Bookmarks::change(int index, const QString& title,
                       const std::function<void(scene::Bookmark&)>& edit) {
  scene::Bookmark bookmark = shown_.at(index);
  edit(bookmark);
  plan_.apply({{scene::RemoveBookmark{bookmark.id}, scene::AddBookmark{bookmark, index}}}, title);
}

void Bookmarks::remove(int index) {
  if (index >= 0) plan_.apply(scene::removeBookmark(shown_.at(index).id), "Delete Bookmark");
}

void Bookmarks::refresh() {
  if (shown_ == plan_.scene()->bookmarks) return;
  shown_ = plan_.scene()->bookmarks;
  const QSignalBlocker quiet(list_);
  const int count = static_cast<int>(shown_.size());
  qDeleteAll(std::exchange(entries_, {}));
  // Rows are reused, since one may be ending its renaming.
  while (list_->count() > count) delete list_->takeItem(count);
  for (int i = 0; i < count; ++i) {
    QListWidgetItem* row = i < list_->count() ? list_->item(i) : new QListWidgetItem(list_);
    row->setText(QString::fromStdString(shown_[i].name));
    row->setIcon(icon("bookmark", QPalette::PlaceholderText));
    row->setFlags(row->flags() | Qt::ItemIsEditable);
    row->setSizeHint({0, kRowHeight});
    const QKeySequence key = i < kWithKeys ? QString("Ctrl+%1").arg(i + 1) : QString();
    entries_ += addCommand(*menu_, plainMenuText(row->text()), {key}, [this, i] { goTo(i); });
  }
  list_->setFixedHeight(kRowHeight * std::min(count, kMostRows));
  setVisible(count > 0);
}

bool Bookmarks::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) return false;
  const int key = static_cast<QKeyEvent*>(event)->key();
  if (key == Qt::Key_Delete || key == Qt::Key_F2) event->accept();
  if (key != Qt::Key_Delete || event->type() != QEvent::KeyPress) return false;
  remove(list_->currentRow());
  return true;
}

}  // namespace tellurion::viewer
