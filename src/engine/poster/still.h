// Finished pictures that owe nothing to earlier frames, for exports and films.
#pragma once

#include <stop_token>

#include "engine/globe.h"

namespace tellurion {

inline constexpr int kLargestPictureSide = 65'000;
inline constexpr int kMostSamples = 256;
inline constexpr double kLeastScale = 0.5, kMostScale = 16;

struct StillOptions {
  // How many views, a fraction of a pixel apart, are averaged. By default 4 under the Sun at high
  // quality, and otherwise 1.
  std::optional<int> samples;
  // Multiplies the size of text, symbols and lines. By default it is the picture's pixelRatio, or
  // more in a picture of over 2560 x 1440 pixels.
  std::optional<double> scale;
  // Caps the sides of the parts that are drawn, with their margins. At least 192.
  std::optional<int> largestPart;
  // For a film, whose labels must not flicker. Their sides, the clusters, and the spacing of
  // contours and grids start from this, and are written back. May be null.
  ViewState* history = nullptr;
  std::optional<Lens> lens;  // Not for a panorama.
};

// Waits for every tile, and draws the same picture whatever the globe drew before. It may be larger
// than the device draws at once. The report's surface may be that of a smaller picture.
[[nodiscard]] Result<Globe::Capture> drawStill(Globe& globe, const Camera& camera,
                                               const Picture& picture, glm::ivec2 size,
                                               const StillOptions& options = {},
                                               const std::stop_token& stop = {});

// Updates the history exactly as drawStill would, but draws nothing.
[[nodiscard]] Result<> rehearseStill(Globe& globe, const Camera& camera, const Picture& picture,
                                     glm::ivec2 size, const StillOptions& options);

}  // namespace tellurion
