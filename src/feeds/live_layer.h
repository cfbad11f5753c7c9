#pragma once

#include <span>
#include <unordered_map>

#include "scene/scene.h"

namespace tellurion::feeds {

// A stale item has this attribute, as JSON's true.
inline constexpr std::string_view kStaleKey = "stale";
bool isStale(const scene::Item& item);

// A log that is played N times as fast gives its things this attribute, and N times their speeds,
// so that predictions meet the next reports.
inline constexpr std::string_view kPlaySpeedKey = "play_speed";
double playSpeedOf(const scene::Attributes& attributes);  // 1 without it.
// What people are shown: in m/s, as it was reported.
double reportedSpeedOf(const scene::Item& item);

// Nothing is predicted further from its last position than this.
inline constexpr scene::Seconds kLongestPrediction{600};

struct TrailLimits {
  std::size_t fixes = 120;
  scene::Seconds length{1800};
};

// The item with a Track through the fixes, and on along its Motion: see LiveLayer::put.
scene::ItemPtr withTrail(const scene::ItemPtr& bare, std::span<const scene::Fix> fixes,
                         std::optional<scene::Time> until = {});

// Gives trails to items that arrive one state at a time, from a Tracker or a server, and makes a
// locked layer of them. What is stale is in the layer's one child, which is faded.
class LiveLayer {
 public:
  explicit LiveLayer(TrailLimits limits = {}) : limits_(limits) {}

  // An entity's position joins its trail, at Motion::since. A Track outranks a Motion, so the
  // prediction is drawn as one more fix, at `until` or after kLongestPrediction.
  void put(scene::ItemPtr item, std::optional<scene::Time> until = {});
  // In any order, and also before the item. It replaces a fix of the same time.
  void addFix(scene::Id id, const scene::Fix& fix);
  void remove(scene::Id id);

  // Items and lists that have not changed are the same objects as last time.
  scene::Layer layer();

 private:
  struct Entry {
    scene::Id id;
    scene::ItemPtr item, drawn;  // `drawn` is null when it must be made again.
    std::optional<scene::Time> until;
    std::vector<scene::Fix> fixes;
    bool stale = false;
  };
  Entry& entryOf(scene::Id id);
  void addFix(Entry& entry, const scene::Fix& fix) const;

  TrailLimits limits_;
  std::vector<Entry> entries_;
  std::unordered_map<scene::Id, std::size_t> indices_;
  std::array<scene::ItemList, 2> lists_;  // Live and stale. Null when it must be made again.
};

}  // namespace tellurion::feeds
