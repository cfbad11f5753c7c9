#pragma once

#include <optional>

#include "geo/coordinates.h"

namespace tellurion {

class Snapshot;

// What contours and grids take their spacing from.
struct AidScale {
  double pixelMetres;  // At a display scale of 1.
  Latitude latitude;
  bool fixed = false;  // It ignores the view, so that the parts of one large map agree.
};

// The typical pixel on the ground in view. It trails the view's with some play, so that a camera
// that hovers where a spacing changes does not switch it back and forth.
AidScale scaleAfter(const std::optional<AidScale>& before, const Snapshot& snapshot,
                    double pixelRatio);

}  // namespace tellurion
