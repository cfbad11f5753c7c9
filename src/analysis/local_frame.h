#pragma once

#include <array>
#include <optional>

#include "analysis/ground.h"

namespace tellurion {

// Maps a grid around a site onto the site's horizontal plane, in which sight lines are straight:
// from cells counted from the site, to metres east and north as seen from far above it.
class LocalFrame {
 public:
  static constexpr int kDegree = 5;

  // The map along one row or column.
  struct Line {
    std::array<glm::dvec2, kDegree + 1> terms;

    glm::dvec2 at(double offset) const {
      glm::dvec2 sum = terms[kDegree];
      for (int power = kDegree - 1; power >= 0; --power) sum = sum * offset + terms[power];
      return sum;
    }
    glm::dvec2 slopeAt(double offset) const {
      glm::dvec2 sum = terms[kDegree] * double{kDegree};
      for (int power = kDegree - 1; power > 0; --power)
        sum = sum * offset + terms[power] * static_cast<double>(power);
      return sum;
    }
  };

  // Nothing if the grid bends too much within `metres`, as one in degrees does near a pole.
  static std::optional<LocalFrame> around(const Ground& ground, LatLon site, double metres);

  glm::dvec2 siteCell() const { return siteCell_; }  // As Ground::locate gives it.

  // Where the coordinate `axis` is `offset`.
  Line lineAt(int axis, double offset) const;
  glm::dvec2 at(glm::dvec2 offset) const { return lineAt(0, offset.x).at(offset.y); }
  // Square metres of the plane for one cell.
  double areaAt(glm::dvec2 offset) const;

 private:
  glm::dvec2 siteCell_;
  std::array<std::array<glm::dvec2, kDegree + 1>, kDegree + 1>
      terms_{};  // By the powers of x and y.
};

}  // namespace tellurion
