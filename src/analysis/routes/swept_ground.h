// What tracks sweep on a map's plane, with overlaps counted once. It is exact along rows of the
// plane, and areas are sums over rows that lie close together.
#pragma once

#include <glm/vec2.hpp>

#include <cmath>
#include <functional>
#include <span>
#include <stop_token>
#include <vector>

#include "base/result.h"

namespace tellurion {

// All that lies within half a sweep of a short, straight piece of a track.
struct TrackStroke {
  glm::dvec2 from, to;
  double scale = 1;  // Units of the plane in a metre, here.
};

// Loops that do not repeat their first point. The inside is what an odd number of them enclose.
using PlaneArea = std::vector<std::vector<glm::dvec2>>;

struct PlaneBox {
  void add(glm::dvec2 point, double margin = 0);

  glm::dvec2 low{HUGE_VAL}, high{-HUGE_VAL};
};
PlaneBox boxOf(const PlaneArea& area);

class SweptGround {
 public:
  SweptGround(std::vector<TrackStroke> strokes, double sweepMetres);

  const PlaneBox& box() const { return box_; }

  struct Run {
    double left, right, scale;
  };
  // Row n lies at `first` + n × `step`, and `step` is above 0.
  struct Rows {
    double first, step;
    int count;
  };
  // Its runs do not overlap, and go from left to right.
  using RowVisitor = std::function<void(int row, std::span<const Run> runs)>;
  // These fail only if they are stopped.
  [[nodiscard]] Result<> forEachRow(const Rows& rows, const RowVisitor& visit,
                                    const std::stop_token& stop = {}) const;
  [[nodiscard]] Result<double> squareMetres(const std::stop_token& stop = {}) const;
  // From 0 to 1, which it is exactly if all is swept.
  [[nodiscard]] Result<double> shareOf(const PlaneArea& area,
                                       const std::stop_token& stop = {}) const;

  double trackMetres() const;
  double trackMetresIn(const PlaneArea& area) const;

 private:
  SweptGround near(const PlaneBox& box) const;
  Rows rowsOver(const PlaneBox& box) const;

  std::vector<TrackStroke> strokes_;  // By their lowest points, each from that.
  double sweepMetres_;
  PlaneBox box_;
};

}  // namespace tellurion
