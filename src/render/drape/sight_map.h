// What rings' sensors see, as the renderer takes it.
#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <unordered_map>
#include <vector>

#include "geo/coordinates.h"
#include "scene/id.h"
#include "tiles/raster.h"

namespace tellurion {

// A texture on the ground's own grid.
struct SightMap {
  // Shares of visible, hidden and unknown ground, in 5, 6 and 5 bits. Ground outside the sensor's
  // field is none of them, so that it takes on what is beside it and the rim is clean.
  using Texel = std::uint16_t;
  static constexpr Texel kVisible = 0xf800, kHidden = 0x07e0, kUnknown = 0x001f;
  static constexpr int kMaxSide = 4096;  // What every Vulkan device takes.

  std::vector<Raster<Texel>> levels;  // Each is exactly half the one before.
  // In texels from the first level's corner. It is smooth, and finite everywhere.
  std::function<glm::dvec2(LatLon)> texelAt;
  glm::dvec2 knownFrom{0}, knownTo{0};  // All beyond these texels is unknown.
};

struct RingSight {
  std::shared_ptr<const SightMap> map;
  // It is coarse, or from where the ring was a moment ago, or the ring has not yet rested.
  bool provisional = false;
  bool operator==(const RingSight&) const = default;
};

struct RingSights {
  std::unordered_map<scene::Id, RingSight> byRing;
};

}  // namespace tellurion
