#pragma once

#include "analysis/local_frame.h"

namespace tellurion {

inline constexpr int kFanRays = 16;
template <class Real>
using PerRay = std::array<Real, kFanRays>;

// Neighbouring sight lines from one site, which cross the grid's columns in turn. Here "columns"
// are the lines of centres across the fan's own axis, whether that is x or y, and "rows" the
// others. Strip n runs from the site, or from column n - 1, to column n.
class FanRays {
 public:
  struct Aim {
    int axis, sign;
    double firstSlope, lastSlope;  // Rows for each column, as the outer rays leave the site.
  };

  // `site` is a point of the height window. Rays are straight for `legStrips` at a time.
  FanRays(const LocalFrame& frame, glm::dvec2 site, const Aim& aim, int legStrips);

  int axis() const { return aim_.axis; }
  int sign() const { return aim_.sign; }
  glm::dvec2 direction(int ray) const { return {east_[ray], north_[ray]}; }

  int column(int strip) const { return firstColumn_ + aim_.sign * strip; }
  // Columns from the site, where a strip begins.
  double startOf(int strip) const { return strip == 0 ? 0 : firstWidth_ + (strip - 1); }

  // Rows and reaches, as start + rate × columns from the site.
  struct Leg {
    PerRay<double> row, rowRate, reach, reachRate;
  };
  // Makes the legs up to a strip's.
  void extendTo(int strip);
  const Leg& legOf(int strip) const { return legs_[strip >> legShift_]; }

  // A line between two neighbouring rays.
  struct Between {
    int ray;
    double share;  // Of the way to the next ray.

    template <class Real>
    Real of(const PerRay<Real>& values) const {
      return values[ray] + static_cast<Real>(share) * (values[ray + 1] - values[ray]);
    }
  };
  struct Crossing {
    glm::dvec2 from, to;  // Points of the height window.
    double nearReach, farReach;
  };
  Crossing crossing(int strip, Between line) const;

 private:
  const LocalFrame& frame_;
  glm::dvec2 site_;
  Aim aim_;
  int legShift_;
  int firstColumn_;
  double firstWidth_;
  PerRay<double> slopes_, east_, north_;
  std::vector<Leg> legs_;
};

}  // namespace tellurion
