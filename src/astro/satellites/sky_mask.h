#pragma once

#include <vector>

#include "geo/coordinates.h"

namespace tellurion::astro {

// The elevation, for each azimuth, below which a site sees nothing.
class SkyMask {
 public:
  // Evenly, clockwise from north, and joined by straight lines. One will do for a level mask.
  explicit SkyMask(std::vector<Degrees> elevations);

  Degrees at(Degrees azimuth) const;
  Degrees lowest() const { return lowest_; }

  // The edge of the mask is at least this far from a direction.
  Degrees leeway(Degrees azimuth, Degrees elevation) const;

 private:
  // For each azimuth, the span of the mask within `degrees` to either side.
  struct Neighbourhoods {
    double degrees;
    std::vector<std::pair<double, double>> spans;
  };

  double placeOf(Degrees azimuth) const;

  std::vector<Degrees> elevations_;
  Degrees lowest_, highest_;
  std::vector<Neighbourhoods> levels_;
};

}  // namespace tellurion::astro
