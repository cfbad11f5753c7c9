#include "apps/viewer/live/live_panel.h"

#include <QDesktopServices>
#include <QUrl>

#include "apps/viewer/controls.h"
#include "apps/viewer/icons.h"
#include "apps/viewer/inspector/fields.h"
#include "apps/viewer/live/live_text.h"
#include "apps/viewer/timeline/time_ruler.h"
#include "base/own_addresses.h"

namespace tellurion::viewer {
namespace {

constexpr std::size_t kMostAlerts = 500;
constexpr int kMostRowsPresent = 6, kLeastWidth = 250;

QLabel* note(const QString& text = {}, const char* style = "quiet") {
  QLabel* label = plainLabel(text, style);
  label->setWordWrap(true);
  label->setMinimumWidth(1);
  return label;
}

// It shows only while the action can be used.
QPushButton* buttonFor(QAction* action) {
  auto* button = new QPushButton;
  button->setFocusPolicy(Qt::TabFocus);
  QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
  const auto follow = [=] {
    button->setText(action->text().remove('&'));
    button->setToolTip(action->toolTip());
    if (button->parentWidget() || !action->isEnabled()) button->setVisible(action->isEnabled());
  };
  QObject::connect(action, &QAction::changed, button, follow);
  follow();
  return button;
}

QString invitation(live::HostPort address) {
  if (address.isLoopback()) return "Only this machine can join.";
  QStringList addresses;
  for (const std::string& host : ownAddresses())
    addresses += QString::fromStdString(fmt::format("{}:{}", host, address.port));
  return (addresses.isEmpty() ? "This machine is on no network."
                              : "Others connect to " + addresses.join(" or ") + ".") +
         " Give them viewer.key to watch, or editor.key to edit.";
}

}  // namespace

LivePanel::LivePanel(const ServerLink& link, LocalFeeds& feeds, const LiveActions& actions)
    : link_(link),
      feeds_(feeds),
      address_(note({}, "address")),
      state_(note({}, "linkState")),
      advice_(note()),
      noFeeds_(note("Ships, aircraft, GPS units and TAK devices, straight into this window.")),
      noAlerts_(note("None yet. Select an area or a ring, and set “Alert on” in the inspector.")),
      clear_(iconButton("trash-2", "Clear the alerts", [this] {
        alerts_.clear();
        alertList_->clear();
        showAlerts();
      })) {
  setMinimumWidth(kLeastWidth);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(12, 4, 12, 12);
  column->setSpacing(6);
  const auto addHeading = [&](const QString& name, const QList<QWidget*>& buttons) {
    if (!column->isEmpty()) column->addSpacing(10);
    auto* row = new QHBoxLayout;
    row->setSpacing(0);
    row->addWidget(sectionLabel(name), 1);
    for (QWidget* button : buttons) row->addWidget(button);
    column->addLayout(row);
  };

  addHeading("Server", {});
  for (QLabel* label : {address_, state_, advice_}) column->addWidget(label);
  advice_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  column->addWidget(present_);
  column->addWidget(keys_);
  for (QAction* action : {actions.connect, actions.share, actions.leave})
    column->addWidget(buttonFor(action));
  connect(keys_, &QPushButton::clicked, this,
          [] { QDesktopServices::openUrl(QUrl::fromLocalFile(live::defaultKeyFolder().c_str())); });
  keys_->setToolTip(plainTip(live::defaultKeyFolder().c_str()));

  addHeading("Feeds", {});
  column->addWidget(noFeeds_);
  column->addLayout(feedColumn_);
  column->addWidget(buttonFor(actions.addFeed));

  addHeading("Alerts", {clear_});
  column->addWidget(noAlerts_);
  column->addWidget(alertList_, 100);
  column->addStretch(1);

  present_->setObjectName("present");
  present_->setAccessibleName("Who is present");
  present_->setSelectionMode(QAbstractItemView::NoSelection);
  present_->setFocusPolicy(Qt::NoFocus);
  alertList_->setObjectName("alerts");
  alertList_->setAccessibleName("Alerts");
  alertList_->setWordWrap(true);
  alertList_->setSpacing(2);
  for (QListWidget* list : {present_, alertList_}) {
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setFrameShape(QFrame::NoFrame);
    list->setIconSize({14, 14});
  }
  for (const auto chosen : {&QListWidget::clicked, &QListWidget::activated}) {
    connect(alertList_, chosen, this,
            [this](const QModelIndex& row) { onAlertChosen(alerts_.at(row.row())); });
  }
  showAlerts();
}

void LivePanel::showEvent(QShowEvent* /*event*/) {
  refresh();
}

void LivePanel::refresh() {
  if (!isVisible()) return;
  showServer();
  showFeeds();
}

void LivePanel::showServer() {
  const live::LinkStatus status = link_.status();
  const live::Server* own = link_.ownServer();
  address_->setVisible(link_.joined());
  address_->setText(QString::fromStdString(link_.address()));
  state_->setVisible(link_.joined());
  state_->setText(linkText(status, own != nullptr));
  state_->setForegroundRole(status.fault ? QPalette::BrightText : QPalette::Link);
  advice_->setText(!link_.joined() ? "Edit one plan with others, and see the same live picture."
                   : own           ? invitation(own->address())
                   : status.fault
                       ? QString::fromStdString(status.fault->message) +
                             (status.role == live::Role::kEditor
                                  ? " You can go on editing: it is sent when the link returns."
                                  : "")
                       : "");
  advice_->setVisible(!advice_->text().isEmpty());
  keys_->setVisible(own && !own->address().isLoopback());

  const live::Presence presence = link_.joined() ? status.presence : live::Presence();
  present_->setVisible(presence.count > 0);
  if (presence.count == presence_.count && presence.listed == presence_.listed) return;
  presence_ = presence;
  present_->clear();
  for (const live::Participant& each : presence.listed) {
    const bool edits = each.role == live::Role::kEditor;
    const QString name = QString::fromStdString(each.name);
    auto* row = new QListWidgetItem(icon(edits ? "pencil" : "eye", QPalette::PlaceholderText),
                                    name + (each.name == status.name ? " (you)" : ""), present_);
    row->setToolTip(plainTip(name + (edits ? " can edit" : " is watching")));
  }
  if (presence.count > presence.listed.size())
    present_->addItem("and " + countText(presence.count - presence.listed.size()) + " more");
  present_->setFixedHeight(
      std::max(0, present_->sizeHintForRow(0)) * std::min(present_->count(), kMostRowsPresent) + 4);
}

QLabel* LivePanel::addFeedRow(const std::string& feed) {
  auto* row = new QWidget;
  row->setToolTip(plainTip(QString::fromStdString(feed)));
  QLabel* name = plainLabel(feedName(feed));
  name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  QLabel* state = note({}, "feedState");
  auto* grid = new QGridLayout(row);
  grid->setContentsMargins({});
  grid->setSpacing(0);
  grid->addWidget(name, 0, 0);
  grid->addWidget(iconButton("x", "Remove the feed", [this, feed] { feeds_.remove(feed); }), 0, 1);
  grid->addWidget(state, 1, 0, 1, 2);
  feedColumn_->addWidget(row);
  return state;
}

void LivePanel::showFeeds() {
  const std::vector<live::FeedStatus> feeds = feeds_.status();
  noFeeds_->setVisible(feeds.empty());
  if (!std::ranges::equal(feeds, listed_, {}, &live::FeedStatus::feed)) {
    for (QLabel* state : std::exchange(feedStates_, {})) {
      state->parentWidget()->hide();
      state->parentWidget()->deleteLater();
    }
    listed_.clear();
    for (const live::FeedStatus& feed : feeds)
      feedStates_.push_back(addFeedRow(listed_.emplace_back(feed.feed)));
  }
  for (std::size_t i = 0; i < feeds.size(); ++i) {
    feedStates_[i]->setText(feedText(feeds[i]));
    feedStates_[i]->setForegroundRole(isDown(feeds[i]) ? QPalette::BrightText
                                                       : QPalette::PlaceholderText);
  }
}

void LivePanel::addAlerts(const std::vector<feeds::Alert>& alerts) {
  for (const feeds::Alert& alert : std::span(alerts).last(std::min(alerts.size(), kMostAlerts))) {
    alerts_.push_front(alert);
    const QString text = QString::fromStdString(textOf(alert));
    auto* row = new QListWidgetItem(clockText(alert.time, "HH:mm:ss  ") + text);
    const bool entry = alert.kind == feeds::Alert::Kind::kEntry;
    row->setIcon(icon(entry ? "circle-dot" : "circle-dashed", QPalette::PlaceholderText));
    row->setToolTip(plainTip(clockText(alert.time, "yyyy-MM-dd HH:mm:ss 'UTC'") + "\n" + text +
                             "\nClick to go there."));
    alertList_->insertItem(0, row);
  }
  for (; alerts_.size() > kMostAlerts; alerts_.pop_back())
    delete alertList_->takeItem(alertList_->count() - 1);
  showAlerts();
}

void LivePanel::showAlerts() {
  noAlerts_->setVisible(alerts_.empty());
  alertList_->setVisible(!alerts_.empty());
  clear_->setVisible(!alerts_.empty());
}

}  // namespace tellurion::viewer
