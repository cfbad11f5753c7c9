#pragma once

#include <glm/vec2.hpp>

#include <optional>

#include "terrain/camera.h"
#include "terrain/mercator_window.h"

namespace tellurion {

// A camera and a picture's size, reduced to the geometry that selection, drawing and picking share.
struct View {
  Ecef eye;
  glm::dmat3 ecefFromView;
  glm::ivec2 size;
  // The picture's bottom left and top right corners on the view's right and up axes: one metre
  // ahead in perspective, or in metres if orthographic. They need not be centred.
  glm::dvec2 low, high;
  bool orthographic = false;
  // The map that is drawn instead. The other fields then hold an orthographic view around it.
  std::optional<MercatorWindow> mercator;

  Ray rayThrough(glm::dvec2 pixel) const;

  // May lie outside the picture. Nothing for a point behind the eye.
  std::optional<glm::dvec2> project(const Ecef& point) const;

  // The width of the picture's central pixel, `distance` metres ahead.
  double pixelMetres(double distance) const {
    return (high.x - low.x) / size.x * (orthographic ? 1 : distance);
  }
  // The same on a tile. On the Mercator map that depends on the tile, where it is widest.
  double pixelMetres(const TileKey& key, double distance) const;
};

View viewOf(const Camera& camera, glm::ivec2 size, const Ellipsoid& ellipsoid = kWgs84);
View viewOf(const MercatorWindow& window);

}  // namespace tellurion
