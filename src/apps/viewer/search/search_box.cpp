#include "apps/viewer/search/search_box.h"

#include <QKeyEvent>

#include "apps/viewer/icons.h"

namespace tellurion::viewer {

SearchBox::SearchBox(Desk desk, const PlaceLists& places)
    : desk_(std::move(desk)),
      places_(places),
      list_(new FindingList(this)),
      mark_(desk_.map),
      keep_(addAction(icon("map-pin-plus", QPalette::Link), TrailingPosition)) {
  setObjectName("search");
  setAccessibleName("Search");
  setPlaceholderText("Search places, coordinates, items and planets (Ctrl+K)");
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  setMinimumWidth(140);
  setClearButtonEnabled(true);
  addAction(icon("search", QPalette::PlaceholderText), LeadingPosition);
  keep_->setObjectName("Keep the place");
  keep_->setToolTip("Add this place to the plan");
  keep_->setVisible(false);

  connect(keep_, &QAction::triggered, this, &SearchBox::keepMark);
  connect(this, &QLineEdit::textEdited, this, [this] {
    entered_ = false;
    setMark({});
    search();
  });
  connect(list_, &QListWidget::clicked, this,
          [this](const QModelIndex& row) { choose(row.row()); });
}

void SearchBox::search() {
  worker_.dropWaitingJobs();
  const int serial = ++asked_;
  const std::string wanted = text().trimmed().toStdString();
  if (wanted.empty()) {
    answered_ = serial;
    entered_ = false;
    return list_->hide();
  }
  const Navigator& navigator = desk_.map.navigator();
  const LatLon near = gazeOf(navigator.camera(), navigator.stage()).target.place;
  Stage stage = navigator.stage();
  stage.surface = nullptr;  // Its tiles belong to this thread.
  worker_.run(
      [wanted, near, stage, places = places_.gazetteer(),
       scene = desk_.plan.withLive(desk_.plan.scene()), time = desk_.plan.time()] {
        return viewer::find(wanted, near, *places, *scene, time, stage);
      },
      [this, serial, near](const Result<std::vector<Finding>>& findings) {
        if (serial != asked_) return;
        answered_ = serial;
        present(findings, near);
      });
}

void SearchBox::present(const Result<std::vector<Finding>>& findings, LatLon near) {
  findings_ = findings.value_or(std::vector<Finding>());
  if (std::exchange(entered_, false) && !findings_.empty()) return choose(0);
  if (!hasFocus()) return;
  if (!findings) return list_->presentNote(QString::fromStdString(findings.error().message));
  if (!findings_.empty()) return list_->present(findings_, near);
  list_->presentNote(
      "Nothing is called " + text().trimmed() +
      ". Open a map of the area, or add a list under Go > Place Lists, to search more names.");
}

void SearchBox::choose(int row) {
  if (row < 0 || row >= std::ssize(findings_)) return;
  const Finding finding = findings_[row];
  list_->hide();
  desk_.map.setFocus();
  Plan& plan = desk_.plan;
  const auto shown = plan.withLive(plan.scene());
  if (const scene::ItemPtr item = findItem(*shown, finding.item)) {
    plan.select({item->id});
    if (plan.selection()->empty()) plan.pickLive(item->id);
    desk_.pilot.visit(*shown, *item, plan.time());
  } else if (finding.kind == Finding::Kind::kBody) {
    desk_.pilot.visitBody(finding.name);
  } else if (finding.kind == Finding::Kind::kPosition && desk_.map.navigator().stage().away()) {
    desk_.pilot.goTo(finding.place, finding.rangeMetres, desk_.map.world().body.name);
  } else if (!finding.item) {
    setMark(finding);
    desk_.pilot.goTo(finding.place, finding.rangeMetres);
  }
}

void SearchBox::setMark(std::optional<Finding> finding) {
  keep_->setVisible(finding.has_value());
  mark_.set(std::move(finding));
}

void SearchBox::keepMark() {
  const Finding& found = *mark_.finding();
  const auto item = std::make_shared<const scene::Item>(
      scene::Item{.id = scene::newId(), .name = found.name, .position = {found.place}});
  if (!desk_.plan.add({item}, QString::fromStdString("Add " + found.name))) return;
  desk_.plan.select({item->id});
  setMark({});
  clear();
  desk_.map.setFocus();
}

void SearchBox::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  if (key == Qt::Key_Escape) {
    clear();
    setMark({});
    search();
    desk_.map.setFocus();
  } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
    if (idle() && list_->isVisible()) return choose(list_->currentRow());
    entered_ = true;
    search();
  } else if (key == Qt::Key_Down || key == Qt::Key_Up) {
    if (!list_->isVisible()) return search();
    const int rows = list_->count();
    list_->setCurrentRow((list_->currentRow() + (key == Qt::Key_Down ? 1 : rows - 1)) % rows);
  } else {
    QLineEdit::keyPressEvent(event);
  }
}

void SearchBox::focusOutEvent(QFocusEvent* event) {
  list_->hide();
  QLineEdit::focusOutEvent(event);
}

bool SearchBox::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride) {
    const auto* key = static_cast<QKeyEvent*>(event);
    if (key->key() == Qt::Key_Escape || key->key() == Qt::Key_Return) event->accept();
    // On X11 a text field takes Ctrl+K to delete the rest of the line.
    if (key->matches(QKeySequence::DeleteEndOfLine)) return false;
  }
  return QLineEdit::event(event);
}

}  // namespace tellurion::viewer
