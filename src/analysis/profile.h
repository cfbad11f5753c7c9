#pragma once

#include "analysis/ground.h"
#include "analysis/sight.h"

namespace tellurion {

// The ground along a geodesic, exactly: one parabola for each patch that it crosses.
struct Profile {
  struct Stretch {
    double start, end;  // Metres along the ellipsoid.
    Parabola<double> height;

    bool isKnown() const { return !std::isnan(height.constant); }
  };

  LatLon from, to;
  double metres = 0;
  Degrees bearing;
  std::vector<Stretch> stretches;  // From the start to the end. There is at least one.
  Ellipsoid on = kWgs84;

  double heightAt(double metresAlong) const;  // NaN where it is unknown.
};

// It reads only the cells near the line.
[[nodiscard]] Result<Profile> profileBetween(const Ground& ground, LatLon from, LatLon to,
                                             const std::stop_token& stop = {});

}  // namespace tellurion
