#pragma once

#include "render/picture.h"
#include "render/typeface.h"
#include "terrain/snapshot.h"

namespace tellurion {

// The distance over which the view's nearer slopes are measured, to one significant figure, if the
// data would allow a shorter one. Such slopes are gentler than the ground's.
std::optional<double> slopeAveragingMetres(const Snapshot& snapshot);

// The key to slope shading, set again only when it changes.
class SlopeLegend {
 public:
  // It stands in the corner above and to the left of `bottomRight`.
  Result<Overlay> overlay(const Snapshot& snapshot, glm::ivec2 bottomRight, double pixelRatio);

 private:
  std::unique_ptr<Typeface> typeface_;
  std::pair<std::string, int> setting_;
  std::shared_ptr<const Image> image_;
};

}  // namespace tellurion
