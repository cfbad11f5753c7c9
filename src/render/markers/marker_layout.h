#pragma once

#include "render/markers/sightings.h"
#include "render/view_state.h"

namespace tellurion {

// Turns a picture's symbols, labels, captions and handles into sprites. No Vulkan.
class MarkerLayout {
 public:
  // The first is at the bottom. Their images are valid until the next call. `captions` add to the
  // picture's own. Throws as MarkerArt does.
  std::vector<Sprite> layOut(const MarkerView& view, const GroundIndex& ground,
                             const Picture& picture, std::span<const Caption> captions,
                             ViewState& state);

  // The same for a picture that is drawn in parts. It does not throw.
  [[nodiscard]] Result<std::vector<Sprite>> layOutWhole(const MarkerView& view,
                                                        const Snapshot& snapshot,
                                                        const Picture& picture,
                                                        std::span<const Caption> captions,
                                                        ViewState& state);

 private:
  std::optional<MarkerArt> art_;
  Sightings sightings_;
};

}  // namespace tellurion
