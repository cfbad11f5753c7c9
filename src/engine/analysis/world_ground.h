// The ground that analysis runs over, made from a world's elevation inputs.
#pragma once

#include "analysis/ground.h"
#include "analysis/sight.h"
#include "engine/world.h"

namespace tellurion {

struct GroundOptions {
  bool builtInEarth = false;  // It fills in where the inputs have no data.
  // The grid is halved for as long as its cells stay no wider than this. 0 keeps it as it is.
  double cellMetres = 0;
  int threads = 0;  // 0 for one on each processor.

  int usableThreads() const;
};

// Optical and radio refraction are those of the Earth's air, so elsewhere they stand for none.
inline double refractionOn(const Body& body, double refraction) {
  const bool named = refraction == kOpticalRefraction || refraction == kRadioRefraction;
  return named && !body.isEarth() ? 0 : refraction;
}

// Sight's geometry holds over the angle that 1,000 km span on the Earth.
inline double farthestSightOn(const Ellipsoid& ellipsoid) {
  return 1000e3 * std::min(sizeAgainstEarth(ellipsoid), 1.0);
}

struct Disc {
  LatLon centre;
  double metres = 0;
};

// What a result must state about its ground.
struct GroundFacts {
  std::vector<std::string> sources, credits;  // From the top down.
  double cellMetres = 0;
  double coarsestMetres = 0;  // Of the sources' own cells.
  bool resampled = false;     // These are not one source's own cells.
  int reduction = 0;          // How often the grid was halved.
  std::string body{kEarth};

  bool operator==(const GroundFacts&) const = default;
};

// "alps.tif, 26 m cells", and whether it was resampled.
std::string textOf(const GroundFacts& facts);

// One source on its own grid, or several resampled onto the grid of the finest. Any thread may
// call it.
class WorldGround : public Ground {
 public:
  virtual const GroundFacts& facts() const = 0;
  virtual const Geoid& geoid() const = 0;

  // Of the cells that locate() gives. Its `crs` is WKT, or a code such as EPSG:3857.
  virtual GridMapping mapping() const = 0;
  // The inverse of locate(), to a millimetre; NaN where there is no such place. A point takes up to
  // 10 µs, so interpolate where there are millions.
  virtual std::vector<LatLon> placesOf(std::span<const glm::dvec2> cells) const = 0;

  // Whether the place lies within a source, be it on a void.
  virtual bool covers(LatLon place) const = 0;
  // Whether a cell has the same place and height in both, so that what was read may be kept.
  virtual bool hasSameCells(const WorldGround& other) const = 0;
};
using SharedGround = std::shared_ptr<const WorldGround>;

// For work within these discs; inputs that touch none of them are left out. It reads next to
// nothing, and keeps what it needs of the world. Fails if no input has heights there.
[[nodiscard]] Result<SharedGround> groundAround(const World& world, std::span<const Disc> discs,
                                                const GroundOptions& options = {});

// For a line or a route: the ground of a viewshed from its first place that reaches all the others.
[[nodiscard]] Result<SharedGround> groundAlong(const World& world, std::span<const LatLon> places,
                                               const GroundOptions& options = {});

}  // namespace tellurion
