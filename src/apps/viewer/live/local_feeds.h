#pragma once

#include <QTimer>

#include "apps/viewer/desk.h"
#include "feeds/alerts.h"
#include "live/feed_set.h"

namespace tellurion::viewer {

// The feeds that the window reads by itself, and their picture.
class LocalFeeds : public QObject {
 public:
  using Forward = std::function<void(std::vector<feeds::Report>)>;
  explicit LocalFeeds(Desk desk);

  // As --feed takes it.
  [[nodiscard]] Result<> add(const std::string& feed);
  // What no other feed has reported goes with it.
  void remove(const std::string& feed);

  bool empty() const { return feeds_.empty(); }
  std::vector<live::FeedStatus> status() const;

  // While there is one, it gets the picture so far and every report, and nothing is shown from
  // here.
  void forwardTo(Forward forward);

  std::vector<feeds::Report> picture() const {
    return forward_ ? std::vector<feeds::Report>() : tracker_.picture();
  }
  // Of those that are shown from here.
  std::function<void(std::span<const feeds::Report>)> onReports = [](auto) {};

  Task onChange = [] {};  // Of the list.
  std::function<void(const std::vector<feeds::Alert>&)> onAlerts = [](const auto&) {};

 private:
  struct Feed {
    std::string text;
    std::unique_ptr<live::FeedSet> set;
    std::unordered_set<std::string> uids;
  };
  void read();
  void apply(std::vector<feeds::Report> reports);
  void startAfresh();

  Desk desk_;
  std::vector<Feed> feeds_;
  int added_ = 0;
  feeds::Tracker tracker_;
  feeds::AlertWatch watch_;
  Forward forward_;
  QTimer timer_;
};

}  // namespace tellurion::viewer
