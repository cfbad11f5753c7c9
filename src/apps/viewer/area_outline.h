// A box of latitude and longitude, as it lies on the ground in a view.
#pragma once

#include <array>
#include <vector>

#include "geo/bounds.h"
#include "navigation/stage.h"
#include "render/picture.h"

namespace tellurion::viewer {

struct AreaOutline {
  struct Point {
    glm::dvec2 pixel;
    bool joined;  // To the one before. The line breaks at the horizon and behind the eye.
    bool hidden;  // By nearer ground.
    bool operator==(const Point&) const = default;
  };
  bool operator==(const AreaOutline&) const = default;

  std::vector<Point> line;
  // The corners, the sides' middles and the centre: in rows from the south-west.
  std::array<std::optional<glm::dvec2>, 9> handles;
  std::string label;
  glm::ivec2 pictureSize{0};
  double pixelRatio = 1;
};
inline constexpr int kCentreHandle = 4;

AreaOutline outlineOf(const Bounds& area, const Camera& camera, const Stage& stage,
                      double pixelRatio);

// Its image is null if none of the outline is in the picture.
Overlay paintOutline(const AreaOutline& outline);

// Where the ground at a place lies in the picture. Nothing behind the eye or on the globe's far
// side.
std::optional<glm::dvec2> groundPixelOf(LatLon place, const Camera& camera, const Stage& stage);

}  // namespace tellurion::viewer
