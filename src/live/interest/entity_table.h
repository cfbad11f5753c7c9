#pragma once

#include <deque>
#include <unordered_map>

#include "live/interest/sample.h"
#include "live/interest/sphere_tree.h"

namespace tellurion::live {

// One tick of the server.
struct Moment {
  Instant now;
  scene::Time time;  // Of the scene's clock.
  double rate = 1;
};

// Each client's view is searched this often, and what is sent must hold for a little longer.
inline constexpr std::chrono::milliseconds kScanInterval{1000};
inline scene::Seconds lookAheadOf(const Moment& moment) {
  return scene::Seconds(1.5 * moment.rate);
}

class Subscriber;
struct Interest;

struct LiveEntity {
  // What is read for every client comes first.
  Prediction path;
  double radius = 0, speed = 0;
  Datum datum = Datum::kGround;
  bool present = false;  // Or else the slot is free, or waits to be.
  bool marked = true;    // It has a symbol or a dot, which shows at any distance.
  bool stray = false;    // The index does not cover it.
  // They count the changes of its motion, of how it looks, and of that or its attributes.
  std::uint32_t moves = 0, looks = 0, details = 0;
  std::uint64_t scan = 0;  // The last scan whose client had it already.

  Sample sample;
  Bytes sampleBytes;
  std::vector<Interest*> interests;

  scene::ItemPtr item;
  std::string description;  // Made when it is first needed.
  SphereTree::Leaf indexed{};

  // Around where it is, and will be within `ahead`.
  Extent extentAt(scene::Time time, scene::Seconds ahead = {}) const {
    return {path.at(time), radius + speed * ahead.count(), datum};
  }
};

// The server's live entities, each in a numbered slot, with a spatial index. It tells the
// subscribers that have one when it changes.
class EntityTable {
 public:
  // `scene` places what follows, orbits or has keyframes.
  void put(const scene::ItemPtr& item, const scene::Scene& scene, const Moment& moment);
  void remove(scene::Id id, const Moment& moment);

  // Once a tick, after the changes and before the subscribers are served.
  void advance(const scene::Scene& scene, const Moment& moment);

  std::size_t size() const { return slots_.size(); }
  LiveEntity& operator[](std::uint32_t slot) { return entities_[slot]; }

  // All that the scope sees, and some more. It lasts until the next call.
  std::span<const std::uint32_t> candidates(const Scope& scope);
  // Those that came or jumped in this tick. Nothing if there are too many to try for each client.
  std::optional<std::span<const std::uint32_t>> arrivals() const;

 private:
  std::uint32_t freeSlot(Instant now);
  void move(std::uint32_t slot, const scene::Scene& scene, const Moment& moment);
  void rebuild(const Moment& moment);

  std::vector<LiveEntity> entities_;
  std::unordered_map<scene::Id, std::uint32_t> slots_;
  std::deque<std::pair<std::uint32_t, Instant>> freed_;
  std::unordered_set<std::uint32_t> sampled_;  // Their paths are not those of a Motion.

  SphereTree tree_;
  std::vector<std::uint32_t> strays_, arriving_, arrived_, candidates_;
  Instant built_, resampled_;
  scene::Time builtFor_;
  Ellipsoid ellipsoid_ = kWgs84;
  bool stirred_ = false;  // Something has changed or is moving since the index was built.
};

}  // namespace tellurion::live
