#pragma once

#include <unordered_map>

#include "feeds/live_layer.h"
#include "live/interest/sample.h"
#include "live/transport/cipher.h"

namespace tellurion::live {

// A client's live entities, as a Subscriber tells of them.
class LivePicture {
 public:
  explicit LivePicture(feeds::TrailLimits trails = {}) : layer_(trails) {}

  // On a new link. What is shown stays until the server has told of all that is in view.
  void restart();
  // The rest of a message of kEntities or of kMotions. `clock` is the scene's, as the client has
  // it.
  void readEntities(WireReader& in, scene::Time clock);
  void readMotions(WireReader& in, scene::Time clock);

  const SeenNumbers& receipt() const { return receipt_; }
  bool isComplete() const { return complete_; }
  std::size_t size() const { return shown_.size(); }

  // `rate` is the clock's, and `on` the body that they are on.
  scene::Layer layerAt(scene::Time time, double rate, const Ellipsoid& on);

  std::function<void(const Sample&)> onSample;  // For measurements. It may be null.

 private:
  // Moves are numbered, and each description says which it follows. So whichever lane is quicker,
  // the latest sample wins.
  struct Slot {
    scene::Id id;  // Nothing until it is described.
    std::uint64_t order = 0;
    Sample sample;
  };
  struct Shown {
    scene::ItemPtr description;
    std::uint64_t slot = 0;
    bool confirmed = true;  // On this link.
    Sample sample;
    std::optional<Sample> before;  // It is eased from there.
    scene::Time corrected;
  };
  Slot* slotOf(WireReader& in);
  void takeSample(WireReader& in, Slot& slot, std::uint64_t order, scene::Time time);
  void show(const Slot& slot, scene::Time clock);
  void hide(scene::Id id, std::uint64_t slot);
  scene::ItemPtr eased(const scene::ItemPtr& item, scene::Time time, scene::Seconds length,
                       const Ellipsoid& on) const;

  std::unordered_map<std::uint64_t, Slot> slots_;
  std::unordered_map<scene::Id, Shown> shown_;
  scene::IdSet changed_, easing_;
  SeenNumbers receipt_;
  bool complete_ = false;
  feeds::LiveLayer layer_;
};

}  // namespace tellurion::live
