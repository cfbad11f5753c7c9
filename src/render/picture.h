#pragma once

#include <glm/vec2.hpp>

#include <memory>
#include <optional>
#include <vector>

#include "geo/coordinates.h"
#include "tiles/raster.h"

namespace tellurion {

enum class Light {
  kFlat,       // The layers' own colours.
  kHillshade,  // One light, a plain sky and haze, tone mapped.
};

// Picks filtering and sample counts. It never changes the terrain's detail.
enum class Quality { kLow, kMedium, kHigh };

// An image laid over the picture, pixel for pixel. It is uploaded again when the pointer changes.
struct Overlay {
  std::shared_ptr<const Image> image;
  glm::ivec2 topLeft;
};

// How the globe looks, apart from the camera.
struct Picture {
  Light light = Light::kHillshade;
  // Where the light stands, seen from the ground below the camera.
  Degrees lightAzimuth{315};
  Degrees lightElevation{40};
  std::optional<Quality> quality;  // By default low on a software driver, and high on a GPU.
  std::optional<Rgba> background;  // In place of the sky.
  double exaggeration = 1;
  bool drainSea = false;
  bool showLevels = false;   // Outlines the tiles and colours them by level.
  bool showUnknown = false;  // Hatches filled voids.
  bool credits = true;       // In the bottom right corner.
  double pixelRatio = 1;     // The display's scale, for text.
  std::vector<Overlay> overlays;
};

}  // namespace tellurion
