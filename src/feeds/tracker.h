#pragma once

#include <memory>
#include <span>

#include "feeds/report.h"
#include "scene/scene.h"

namespace tellurion::feeds {

// The same for a uid in every process.
scene::Id idOf(std::string_view uid);

// The present picture of what feeds report. It lies beside the scene, outside undo. One thread
// calls it.
class Tracker {
 public:
  Tracker();
  Tracker(Tracker&&) noexcept;
  Tracker& operator=(Tracker&&) noexcept;
  ~Tracker();

  // False if it was too old to change where the thing is.
  bool apply(const Report& report);

  // Marks what has gone stale by `now`, and forgets what has long been so.
  void advance(scene::Time now);

  // Since the last call. An item's Motion predicts it, and it has no trail.
  struct Changes {
    std::vector<scene::ItemPtr> items;
    std::vector<scene::Id> removed;
  };
  Changes takeChanges();

  // All of it, with trails, to be drawn over the scene. It is locked.
  scene::Layer layer();

  // All that is known of each thing that is not stale.
  std::vector<Report> picture() const;

  std::size_t size() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tellurion::feeds
