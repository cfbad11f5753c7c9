#pragma once

#include <memory>
#include <span>

#include "feeds/live_layer.h"
#include "feeds/report.h"
#include "scene/scene.h"

namespace tellurion::feeds {

// The same for a uid in every process.
scene::Id idOf(std::string_view uid);

struct TrackerLimits {
  // Past this a stale thing makes room for a new one, or else the new one is refused.
  std::size_t things = 200'000;
  TrailLimits trail;  // Where layer() is never called, no fixes save their memory.
};

// The present picture of what feeds report. It lies beside the scene, outside undo. One thread
// calls it.
class Tracker {
 public:
  Tracker();
  explicit Tracker(TrackerLimits limits);
  Tracker(Tracker&&) noexcept;
  Tracker& operator=(Tracker&&) noexcept;
  ~Tracker();

  // False if it was too old to change where the thing is, or was refused. Of two reports with one
  // time, the later to arrive wins.
  bool apply(const Report& report);

  // Marks what has gone stale by `now`, and forgets what has long been so. Reports are judged by
  // the last `now`, so call it before applying them too.
  void advance(scene::Time now);

  // Since the last call. An item's Motion predicts it, and it has no trail. Motion::since is when
  // it was reported there. A thing has no item until it has a position or a shape.
  struct Changes {
    std::vector<scene::ItemPtr> items;
    std::vector<scene::Id> removed;
  };
  Changes takeChanges();

  // All of it, with trails, to be drawn over the scene. It is locked. What is stale is in its
  // one child, which is faded.
  scene::Layer layer();

  // All that is known of each thing that is not stale.
  std::vector<Report> picture() const;

  // Null if there is none. It lasts until the next call that is not const.
  const Report* find(std::string_view uid) const;

  // Of its last position. Nothing if it has none.
  std::optional<scene::Time> placedAt(std::string_view uid) const;

  // All that it holds of a thing, but for its trail. A tracker that is given each of these back
  // goes on as this one would.
  struct Memory {
    Report known;
    scene::Time placedAt, steeredAt, heard;
    bool expired = false, deleted = false;
  };
  std::vector<Memory> memories() const;
  void restore(Memory memory);

  std::size_t size() const;       // Of things that have items, stale ones too.
  std::uint64_t refused() const;  // Reports of new things, for want of room.

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tellurion::feeds
