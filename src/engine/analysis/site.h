// Where an observer, a mast or a target stands.
#pragma once

#include "engine/analysis/world_ground.h"

namespace tellurion {

struct StatedSite {
  LatLon place;
  StatedHeight height{2, Datum::kGround};
  double snapMetres = 0;  // It moves to the highest ground this near.
  std::string name;       // May be empty.
};

struct Site {
  std::string name;
  LatLon place;
  MslHeight ground, eye;
  double movedMetres = 0;  // By snapping.

  GroundHeight aboveGround() const { return GroundHeight(eye.metres - ground.metres); }
};

// Fails with kInvalid if it is outside the data, on a void or under the ground. The message calls
// it by its name, or else by `role`.
[[nodiscard]] Result<Site> resolveSite(const WorldGround& ground, const StatedSite& stated,
                                       std::string_view role = "The observer");

// The highest centre of a cell within `metres`, or the place itself if none is higher.
[[nodiscard]] Result<LatLon> highestGroundNear(const WorldGround& ground, LatLon place,
                                               double metres);

// NaN where it is unknown.
[[nodiscard]] Result<double> groundHeightAt(const Ground& ground, LatLon place);

// `groundMetres` is the ground's height there, above sea level.
MslHeight aboveSeaLevel(StatedHeight height, LatLon place, double groundMetres, const Geoid& geoid);

// "2 m agl", "1500 m msl".
std::string textOf(StatedHeight height);

}  // namespace tellurion
