#include "terrain/mercator_window.h"

#include <algorithm>

#include "geo/tiling.h"

namespace tellurion {
namespace {

// Where a point of the map, which is 1 wide, lies in the window.
glm::dvec2 inWindow(const MercatorWindow& window, glm::dvec2 point) {
  const glm::dvec2 pixel = point * window.worldPixels - window.topLeft;
  const double turns = std::round((pixel.x - window.size.x / 2.0) / window.worldPixels);
  return {pixel.x - turns * window.worldPixels, pixel.y};
}

}  // namespace

glm::dvec2 MercatorWindow::pixelOf(LatLon place) const {
  // The poles are infinitely far.
  place.lat.degrees = std::clamp(place.lat.degrees, -89.9, 89.9);
  return inWindow(*this, uvInTile({}, place));
}

LatLon MercatorWindow::placeAt(glm::dvec2 pixel) const {
  return placeInTile({}, (topLeft + pixel) / worldPixels);
}

glm::dvec2 MercatorWindow::cornerOf(const TileKey& key) const {
  const double side = sideOf(key);
  return inWindow(*this, (glm::dvec2(key.x, key.y) + 0.5) * (side / worldPixels)) - side / 2;
}

double MercatorWindow::sideOf(const TileKey& key) const {
  return std::ldexp(worldPixels, -static_cast<int>(key.level));
}

bool MercatorWindow::shows(const TileKey& key) const {
  const glm::dvec2 corner = cornerOf(key);
  return key.face == Face::kMercator && corner.x < size.x && corner.y < size.y &&
         std::min(corner.x, corner.y) + sideOf(key) > 0;
}

double MercatorWindow::pixelMetresAt(Latitude latitude, const Ellipsoid& ellipsoid) const {
  return 2 * std::numbers::pi * ellipsoid.equatorialRadius * std::cos(latitude.radians()) /
         worldPixels;
}

}  // namespace tellurion
