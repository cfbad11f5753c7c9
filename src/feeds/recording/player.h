#pragma once

#include <deque>

#include "feeds/recording/chapter.h"
#include "feeds/recording/recording.h"
#include "scene/item_lists.h"

namespace tellurion::feeds {

// What these give depends only on the last time sought, and not on the way there. Each is called by
// one thread.

// The plan of a recording, as it was at any time.
class PlanPlayer {
 public:
  explicit PlanPlayer(std::shared_ptr<const Recording> recording)
      : recording_(std::move(recording)) {}

  // It is the same object for as long as no edit is passed.
  const std::shared_ptr<const scene::Scene>& seek(scene::Time time);
  // Called with each edit that is applied. May be null.
  std::function<void(const scene::Command&)> onEdit;

 private:
  void startFrom(std::size_t index);

  std::shared_ptr<const Recording> recording_;
  std::optional<std::size_t> baseIndex_;
  std::shared_ptr<const scene::Scene> base_, scene_;
  scene::ItemLists lists_;
  std::optional<scene::Time> lastEdit_;
  std::size_t firstBlock_ = 0, nextBlock_ = 0;  // Of edits.
  std::deque<Recording::Edit> ahead_;
};

// What the trackers showed at any time.
class PicturePlayer {
 public:
  explicit PicturePlayer(std::shared_ptr<const Recording> recording)
      : recording_(std::move(recording)) {}

  // Returns false if it jumped. Otherwise `passed`, which may be null, has gained every report
  // since the last time sought.
  bool seek(scene::Time time, std::vector<Report>* passed = nullptr);

  // As Tracker::layer, in order of id. Lists that have not changed are the same objects.
  scene::Layer layer();
  std::vector<Report> picture() const { return chapter_.tracker.picture(); }

 private:
  void startFrom(std::size_t index);
  void playTo(scene::Time time, std::vector<Report>* passed);
  void readEarlierTrails();
  scene::ItemPtr drawn(const scene::ItemPtr& item);

  std::shared_ptr<const Recording> recording_;
  std::optional<std::size_t> index_;  // Of the keyframe.
  Chapter chapter_;
  scene::Time time_;
  std::optional<Block> block_;  // Nothing once the chapter has no more.
  Bytes contents_;
  std::vector<RecordedReport> reports_;
  std::size_t next_ = 0;

  std::optional<Trails> earlier_;  // Read when first drawn.
  std::unordered_map<scene::Id, std::pair<scene::ItemPtr, scene::ItemPtr>>
      drawn_;                                                         // Bare, and with a trail.
  std::array<std::pair<scene::ItemList, scene::ItemList>, 2> lists_;  // Likewise, live and stale.
};

// The entities of such a layer, each at rest at the end of its trail, in a new and ordinary layer.
scene::Layer asLastReported(scene::Layer layer);

}  // namespace tellurion::feeds
