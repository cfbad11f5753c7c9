#pragma once

#include "analysis/sight_line.h"
#include "engine/analysis/site.h"

namespace tellurion {

struct LosRequest {
  StatedSite from, to;
  double refraction = kOpticalRefraction;
  GroundOptions ground;
};

struct LosReport {
  SharedGround ground;
  // The target may be where the ground is unknown. Its `ground` is then NaN, and so is its `eye`
  // if that was stated above the ground.
  Site from, to;
  Profile profile;
  // Without a target's height the verdict is kUnknown, and only `leastTarget` is known.
  SightLine line;

  LatLon placeAt(double metresAlong) const;
  // The least height of the line above known ground, ends included. Negative if it is hidden.
  std::optional<double> clearanceMetres() const;
};

[[nodiscard]] Result<LosReport> lineOfSight(const World& world, const LosRequest& request,
                                            const std::stop_token& stop = {});

}  // namespace tellurion
