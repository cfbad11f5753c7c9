// How high the ground stands all round a site.
#pragma once

#include <functional>

#include "analysis/ground.h"

namespace tellurion {

// Along straight lines: refraction is left out.
struct Skyline {
  struct Ray {
    double degrees;      // Of the highest known ground, above the level.
    double metres;       // To that ground.
    double knownMetres;  // To the first ground that is unknown, or else the radius.
    double mostDegrees;  // How high unknown ground within the radius could stand, if higher.
  };
  static constexpr std::size_t kRays = 1800;

  const Ray& toward(Degrees azimuth) const;

  std::vector<Ray> rays;  // Evenly, clockwise from north.
};

// Each ray follows the ground exactly, as a sight line does. `rayDone` is called from any thread.
[[nodiscard]] Result<Skyline> skylineAround(const Ground& ground, LatLon site, MslHeight eye,
                                            double radiusMetres, int threads,
                                            const std::function<void()>& rayDone,
                                            const std::stop_token& stop);

}  // namespace tellurion
