#pragma once

#include "analysis/fan_rays.h"
#include "analysis/radio/diffraction.h"
#include "analysis/radio/radio_ray.h"
#include "analysis/relief.h"

namespace tellurion {

// The path loss along every line within a fan, as it grows outward.
//
// The method needs only a few points of a profile. The nearest ray tells in which strips they lie,
// and the line's own ground is then measured there, and just before the receiver.
class FanLoss {
 public:
  // `radius` is the Earth's true one.
  FanLoss(const Relief& relief, FanRays& rays, PathShape::End transmitter, const Radio& radio,
          double radius, double refraction);

  // Takes in the next strip, and gives the least reach at its end.
  double advance();

  // To a receiver on that strip's column. NaN if the line crosses unknown ground.
  double lossTo(FanRays::Between line, PathShape::End receiver);

 private:
  double metresAt(double reach) const;
  // Calls `visit(along, ground)` where a strip's line crosses a row, and midway on each patch.
  template <class Visit>
  void forEachInnerPoint(const FanRays::Crossing& crossing, Visit visit) const;
  double heightOnColumn(int column, double row) const;
  void measureClosely(PathShape& shape, int strip, FanRays::Between line) const;
  void measure(PathShape& shape, int strip, FanRays::Between line) const;
  void measureAround(PathShape& shape, int strip, FanRays::Between line) const;
  void measureAt(PathShape& shape, double along, FanRays::Between line) const;
  void noteVoids();
  bool crossesVoid(FanRays::Between line) const;

  const Relief& relief_;
  FanRays& rays_;
  RadioRay::Setting setting_;
  Diffraction diffraction_;
  double inverseRadius_;
  std::ptrdiff_t columnStep_, rowStep_;  // Among the heights, for the fan's own columns and rows.
  int lastRow_;

  int strip_ = -1;
  int nearStrips_ = 2;  // Before a receiver, which are always measured.
  std::vector<RadioRay> profiles_;
  PerRay<double> rows_{};                // At the last column.
  PerRay<std::vector<int>> voidStrips_;  // In which a line after each ray may cross a void.
};

}  // namespace tellurion
