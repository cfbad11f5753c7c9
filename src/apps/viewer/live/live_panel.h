#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

#include <deque>

#include "apps/viewer/live/local_feeds.h"
#include "apps/viewer/live/server_link.h"

namespace tellurion::viewer {

struct LiveActions {
  QAction *connect, *share, *leave, *addFeed, *showAll, *backToLive;
};

// The server and who is there, the feeds, and the alerts. Others' text is never taken for markup.
class LivePanel : public QWidget {
 public:
  LivePanel(const ServerLink& link, LocalFeeds& feeds, const LiveActions& actions);

  void refresh();
  void addAlerts(const std::vector<feeds::Alert>& alerts);
  std::function<void(const feeds::Alert&)> onAlertChosen = [](const auto&) {};

 private:
  void showEvent(QShowEvent* event) override;
  void showServer();
  void showFeeds();
  QLabel* addFeedRow(const std::string& feed);
  void showAlerts();

  const ServerLink& link_;
  LocalFeeds& feeds_;
  QLabel *address_, *state_, *advice_, *noFeeds_, *noAlerts_;
  QPushButton* keys_ = new QPushButton("Show the Keys");
  QListWidget* present_ = new QListWidget;
  live::Presence presence_;
  QVBoxLayout* feedColumn_ = new QVBoxLayout;
  std::vector<std::string> listed_;
  std::vector<QLabel*> feedStates_;
  QListWidget* alertList_ = new QListWidget;
  QWidget* clear_;
  std::deque<feeds::Alert> alerts_;  // The newest first, as in the list.
};

}  // namespace tellurion::viewer
