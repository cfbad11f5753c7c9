#pragma once

#include <string>

#include "render/markers/marker_view.h"
#include "render/picture.h"

namespace tellurion {

// A name in the sky. It asks for room as other labels do.
struct SkyLabel {
  std::string text;
  glm::dvec2 pixel;
  double clearPixels;  // Round that, which it keeps off.
  Ecef hiddenWith;     // A point on the way there, to test against the ground.
  Rgba colour;
  int pixelsPerEm;
  double priority;  // Under 1.
  double opacity;
};

// The bodies' names, and the distances of the ecliptic grid.
std::vector<SkyLabel> skyLabelsOf(const MarkerView& view, const Picture& picture);

}  // namespace tellurion
