#pragma once

#include <optional>

#include "geo/tile_key.h"
#include "terrain/view.h"

namespace tellurion {

// How close a camera may come to the ground beneath it.
inline constexpr double kEyeClearanceMetres = 1;

struct SurfaceHit {
  Ecef position;  // As drawn: exaggerated in 3D, flat in 2D.
  LatLon place;
  MslHeight height;  // True to scale.
  bool known;        // False where a void was filled.
  TileKey tile;
};

// The ground as one frame drew it. Immutable, so any thread may ask.
class Surface {
 public:
  virtual ~Surface() = default;

  virtual const View& view() const = 0;

  // Meets only the drawn tiles, which are those in view.
  virtual std::optional<SurfaceHit> cast(const Ray& ray) const = 0;

  // The ground's height as drawn, or as it would be from the finest data at hand.
  virtual EllipsoidHeight groundAt(LatLon place) const = 0;

  // How low an eye may sink: the same, or the floor of water that is drawn under the Sun.
  virtual EllipsoidHeight floorAt(LatLon place) const { return groundAt(place); }

  std::optional<SurfaceHit> pick(glm::dvec2 pixel) const { return cast(view().rayThrough(pixel)); }
};

}  // namespace tellurion
