#pragma once

#include <map>

#include "feeds/tracker.h"
#include "live/cot/outbox.h"

namespace tellurion::live {

// The newest event of each thing that is not stale, for those who join later. What it makes itself,
// of trackers' reports and of the scene, it adds to `news`.
class CotPicture {
 public:
  using News = std::vector<CotMessagePtr>;

  CotPicture();

  // `message` is the report's own event.
  void put(const feeds::Report& report, const CotMessagePtr& message);
  // Of any feed. What it has already passed on is not news again, so no loop can form.
  void publish(const feeds::Report& report, scene::Time now, News& news);

  // Call it every second or so. Gives how many of the scene's items are past the limit.
  std::size_t show(const scene::Scene& scene, scene::Time clock, scene::Time now, News& news);
  void advance(scene::Time now, News& news);

  bool isPlanned(const std::string& uid) const { return plannedUids_.contains(uid); }
  // Has the next `show` send that item again.
  void restore(const std::string& uid);

  // How far a client has been sent it. What is kept after that began reaches it as news.
  struct Cursor {
    std::string uid;
    std::uint64_t upTo = 0;
  };
  Cursor begin() const { return {{}, keepings_}; }
  CotMessagePtr next(Cursor& cursor, scene::Time now) const;  // Null after the last.
  // For one who was away: of what is still gone.
  News deletions() const;

 private:
  struct Kept {
    CotMessagePtr message;
    scene::Time time, stale;
    std::uint64_t number = 0;
  };
  struct Planned {
    scene::ItemPtr item;
    std::string uid;
    std::vector<std::pair<std::string, std::string>> parts;  // Their uids and types.
    scene::Time due;
    std::uint64_t seen = 0;
  };

  void keep(const std::string& uid, Kept kept);
  void forget(const std::string& uid);
  void remember(const std::string& uid, CotMessagePtr deletion);
  void send(Planned& planned, const scene::Scene& scene, scene::Time clock, scene::Time now,
            News& news);
  void withdraw(const std::pair<std::string, std::string>& part, scene::Time now, News& news);

  feeds::Tracker tracker_;
  std::map<std::string, Kept> kept_;
  std::size_t keptBytes_ = 0;
  std::unordered_map<std::string, scene::Time> unsent_;  // When each was last placed.
  std::deque<std::pair<std::string, CotMessagePtr>> deletions_;
  std::unordered_map<scene::Id, Planned> planned_;
  std::unordered_map<std::string, scene::Id> plannedUids_;
  std::uint64_t showings_ = 0, keepings_ = 0;
};

}  // namespace tellurion::live
