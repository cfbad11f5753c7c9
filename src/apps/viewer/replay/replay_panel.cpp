#include "apps/viewer/replay/replay_panel.h"

#include <QAbstractListModel>
#include <QBoxLayout>
#include <QPushButton>
#include <QScopedValueRollback>

#include "apps/viewer/controls.h"
#include "apps/viewer/icons.h"
#include "apps/viewer/job_strip.h"
#include "apps/viewer/timeline/time_ruler.h"

namespace tellurion::viewer {

using feeds::RecordedEvent;

class ReplayPanel::Model : public QAbstractListModel {
 public:
  using QAbstractListModel::QAbstractListModel;

  void list(std::vector<const RecordedEvent*> events) {
    beginResetModel();
    rows = std::move(events);
    endResetModel();
  }
  int countUpTo(scene::Time time) const {
    return static_cast<int>(std::ranges::upper_bound(rows, time, {}, &RecordedEvent::time) -
                            rows.begin());
  }
  int rowCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : static_cast<int>(rows.size());
  }
  QVariant data(const QModelIndex& index, int role) const override {
    const RecordedEvent& event = *rows.at(index.row());
    const QString text = QString::fromStdString(event.text).simplified();
    if (role == Qt::DisplayRole) return clockText(event.time, "HH:mm:ss  ") + text;
    if (role == Qt::ToolTipRole)
      return plainTip(clockText(event.time, "d MMM HH:mm:ss 'UTC: '") + text);
    if (role == Qt::DecorationRole) return event.place ? alert_ : edit_;
    return {};
  }

  std::vector<const RecordedEvent*> rows;

 private:
  QIcon alert_ = icon("triangle-alert", QPalette::BrightText),
        edit_ = icon("pencil", QPalette::PlaceholderText);
};

ReplayPanel::ReplayPanel(const QList<QAction*>& actions)
    : model_(new Model(this)),
      name_(textLabel("recordingName")),
      facts_(textLabel("recordingFacts")),
      none_(textLabel("noEvents", "None were recorded.")) {
  constexpr int kLeastWidth = 300;
  setMinimumWidth(kLeastWidth);
  for (QLabel* quiet : {facts_, none_}) quiet->setForegroundRole(QPalette::PlaceholderText);
  none_->setAlignment(Qt::AlignTop);
  kinds_->addItems({"Edits and alerts", "Edits", "Alerts"});
  kinds_->setAccessibleName("Listed");
  list_->setObjectName("recordedEvents");
  list_->setAccessibleName("Edits and alerts");
  list_->setModel(model_);
  list_->setUniformItemSizes(true);
  list_->setIconSize({14, 14});
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(12, 4, 12, 12);
  column->setSpacing(6);
  for (QWidget* part : QList<QWidget*>{name_, facts_, kinds_}) column->addWidget(part);
  column->addWidget(list_, 1);
  column->addWidget(none_, 1);
  auto* row = new QHBoxLayout;
  for (QAction* action : actions) {
    auto* button = new QPushButton(action->text().remove('&'));
    button->setToolTip(action->toolTip());
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    row->addWidget(button);
  }
  column->addLayout(row);

  const auto choose = [this](const QModelIndex& index) {
    if (marking_ || !index.isValid()) return;
    const QScopedValueRollback chosen(marking_, true);
    onChosen(*model_->rows.at(index.row()));
  };
  connect(list_->selectionModel(), &QItemSelectionModel::currentChanged, this, choose);
  connect(list_, &QListView::clicked, this, choose);
  connect(kinds_, &QComboBox::currentIndexChanged, this, [this] { relist(); });
}

void ReplayPanel::present(const feeds::Recording& recording, std::vector<RecordedEvent> events) {
  using feeds::BlockKind;
  const auto [start, end] = recording.period();
  const bool oneDay = clockText(start, "yyyyMMdd") == clockText(end, "yyyyMMdd");
  name_->setText(recording.file().filename().c_str());
  facts_->setText(clockText(start, "d MMM yyyy, HH:mm 'to' ") +
                  clockText(end, oneDay ? "HH:mm 'UTC'" : "d MMM, HH:mm 'UTC'") + "\n" +
                  countText(recording.countOf(BlockKind::kReports), "report") + ", " +
                  countText(recording.countOf(BlockKind::kEdits), "edit") + ", " +
                  countText(recording.countOf(BlockKind::kAlerts), "alert"));
  model_->list({});
  events_ = std::move(events);
  relist();
}

void ReplayPanel::relist() {
  std::vector<const RecordedEvent*> rows;
  for (const RecordedEvent& event : events_) {
    if (kinds_->currentIndex() != (event.place ? 1 : 2)) rows.push_back(&event);
  }
  list_->setVisible(!rows.empty());
  none_->setVisible(rows.empty());
  model_->list(std::move(rows));
  showTime(time_);
}

void ReplayPanel::showTime(scene::Time time) {
  time_ = time;
  if (marking_) return;
  const QScopedValueRollback marked(marking_, true);
  list_->setCurrentIndex(model_->index(model_->countUpTo(time) - 1));
}

const RecordedEvent* ReplayPanel::eventAfter(scene::Time time) const {
  const auto next = static_cast<std::size_t>(model_->countUpTo(time));
  return next < model_->rows.size() ? model_->rows[next] : nullptr;
}

const RecordedEvent* ReplayPanel::eventBefore(scene::Time time) const {
  const auto first = std::ranges::lower_bound(model_->rows, time, {}, &RecordedEvent::time);
  return first == model_->rows.begin() ? nullptr : *(first - 1);
}

}  // namespace tellurion::viewer
