#include "terrain/view.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cassert>
#include <cmath>

#include "geo/tiling.h"

namespace tellurion {
namespace {

// A map is flat, so its eye need only clear the geoid.
constexpr EllipsoidHeight kMapEyeHeight{1000};

}  // namespace

View View::part(const PixelRect& pixels) const {
  assert(!mercator);
  const glm::dvec2 step = (high - low) / glm::dvec2(size);
  const glm::ivec2 end = pixels.topLeft + pixels.size;
  View view = *this;
  view.size = pixels.size;
  view.low = low + step * glm::dvec2(pixels.topLeft.x, size.y - end.y);
  view.high = low + step * glm::dvec2(end.x, size.y - pixels.topLeft.y);
  view.partOf = {-origin() - pixels.topLeft, partOf ? partOf->size : size};
  return view;
}

View View::whole() const {
  if (!partOf) return *this;
  View view = part(*partOf);
  view.partOf.reset();
  return view;
}

Ray View::rayThrough(glm::dvec2 pixel) const {
  if (mercator) {
    const LatLon place = mercator->placeAt(pixel);
    return {kWgs84.toEcef({place, kMapEyeHeight}), -upAt(place)};
  }
  const glm::dvec2 at = low + (high - low) * glm::dvec2(pixel.x / size.x, 1 - pixel.y / size.y);
  if (orthographic) return {eye + ecefFromView * glm::dvec3(at, 0), ecefFromView[2]};
  return {eye, glm::normalize(ecefFromView * glm::dvec3(at, 1))};
}

std::optional<glm::dvec2> View::project(const Ecef& point) const {
  if (mercator) return mercator->pixelOf(kWgs84.toGeodetic(point).place);
  const glm::dvec3 inView = (point - eye) * ecefFromView;
  if (inView.z <= 0) return std::nullopt;
  const glm::dvec2 fraction =
      (glm::dvec2(inView) / (orthographic ? 1 : inView.z) - low) / (high - low);
  return glm::dvec2(fraction.x * size.x, (1 - fraction.y) * size.y);
}

double View::pixelMetres(const TileKey& key, double distance) const {
  if (!mercator) return pixelMetres(distance);
  return widthInRadians(key) * kWgs84.equatorialRadius / mercator->sideOf(key);
}

View viewOf(const MercatorWindow& window) {
  const glm::dvec2 size(window.size);
  const Latitude widest =
      std::clamp(Latitude(0), window.placeAt(size).lat, window.placeAt({0, 0}).lat);
  View view = viewOf({.position = {window.placeAt(size / 2.0)}, .projection = Projection::kMap},
                     window.size);
  view.high = size * window.pixelMetresAt(widest) / 2.0;
  view.low = -view.high;
  view.mercator = window;
  return view;
}

View viewOf(const Camera& camera, glm::ivec2 size, const Ellipsoid& ellipsoid) {
  const bool map = camera.projection == Projection::kMap;
  const double halfWidth =
      std::tan(camera.fov.radians() / 2) * (map ? camera.position.height.metres : 1);
  const glm::dvec2 corner(halfWidth, halfWidth * size.y / size.x);
  return {ellipsoid.toEcef({camera.position.place, map ? kMapEyeHeight : camera.position.height}),
          ecefFromView(camera),
          size,
          -corner,
          corner,
          map};
}

}  // namespace tellurion
