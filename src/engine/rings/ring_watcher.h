#pragma once

#include "engine/rings/job_lane.h"
#include "engine/rings/sensor_rings.h"
#include "engine/rings/survey.h"
#include "render/picture.h"

namespace tellurion {

struct WatchedRings {
  std::shared_ptr<const RingSights> sights;  // The same object for as long as nothing changes.
  std::vector<RingCoverage> coverages;
  bool complete = true;  // Every ring has rested, and has its exact coverage.
};

// Keeps up with what the shown rings of a picture see. A ring that changes gets a coarse survey at
// once, and an exact one when it has rested. One thread calls it.
class RingWatcher {
 public:
  static constexpr std::chrono::milliseconds kRest{150};
  static constexpr std::size_t kMostTexels = std::size_t{48} << 20;  // Of all the rings together.

  struct Options {
    std::function<void()> onChange;  // A worker calls it when update() would give more.
    WarningSink warn;                // Hears once of each ring that cannot be surveyed.
    Clock clock = steadyNow;
  };

  RingWatcher(Surveyor surveyor, Options options);

  // Every ring is surveyed again.
  void setSurveyor(Surveyor surveyor);

  // Waits a few milliseconds at most.
  WatchedRings update(const Picture& picture);
  // Takes every ring as rested, and waits for its exact coverage.
  WatchedRings complete(const Picture& picture);

  // Until the surveys that have been asked for are done.
  void waitForWork();

 private:
  struct Watch {
    Lookout lookout;
    std::uint64_t serial = 0;  // Rises whenever the answer would change.
    Instant restsAt;
    bool moved = false, askedCoarse = false, askedExact = false, warned = false;
    std::uint64_t lastRound = 0;
    std::optional<Survey> survey;  // The last to arrive.
    std::uint64_t surveySerial = 0;

    bool isCurrent() const { return surveySerial == serial; }
    bool isFinal() const {
      return isCurrent() && survey->coverage.state != RingCoverage::State::kCoarse;
    }
  };
  struct Arrival {
    std::uint64_t serial;
    Survey survey;
  };

  void follow(const Picture& picture, Instant now);
  void renew(scene::Id ring, Watch& watch);
  void collect();
  bool ask(Instant now, bool previews);
  void put(scene::Id ring, const Watch& watch, bool coarse);
  WatchedRings report(Instant now);
  void warnOf(const scene::Item& ring, const std::string& fault);

  std::shared_ptr<const Surveyor> surveyor_;
  Options options_;
  SensorRings sensorRings_;
  std::vector<scene::ItemPtr> shown_;
  std::unordered_map<scene::Id, Watch> watches_;
  std::shared_ptr<const RingSights> sights_;
  std::uint64_t serials_ = 0, rounds_ = 0;
  int warnings_ = 0;

  std::mutex mutex_;
  std::vector<Arrival> arrivals_;
  // Two, so that a long exact survey holds up no ring that moves. Their jobs use all of the above.
  JobLane coarse_, exact_;
};

}  // namespace tellurion
