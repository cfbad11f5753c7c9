#pragma once

#include <glm/vec2.hpp>

#include <optional>
#include <string>

#include "geo/coordinates.h"
#include "tiles/raster.h"

namespace tellurion {

// Text that competes for room with the labels of items, and yields to them.
struct Caption {
  std::string text;
  LatLon place;  // On the ground, which may hide it.
  // It is centred there, and reads along the line to this place, either way up.
  std::optional<LatLon> towards;
  Rgba colour{255, 255, 255, 255};
  Rgba halo{20, 24, 30, 220};
  int pixelsPerEm = 12;  // At a display scale of 1.
  bool bold = false;
  // Place names have 0 to 1 and the highest shows, but one that showed in the last frame, with the
  // same text and key, keeps its room against those that are little higher. Above 1 it is a
  // tool's read-out, which outranks the items' labels and is never hidden.
  double priority = 0;
  std::uint64_t key = 0;
  bool movable = false;  // It may step aside to find room.
};

}  // namespace tellurion
