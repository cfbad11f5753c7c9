#pragma once

#include <array>

#include "analysis/radio/path_shape.h"
#include "analysis/radio/upper_hull.h"

namespace tellurion {

// A profile that grows outward from a transmitter by one point for each strip of a fan. It tells
// which of its strips matter to a receiver at its end; -1 stands for none.
class RadioRay {
 public:
  struct Setting {
    PathShape::End transmitter;
    double earthRadius, clutterMetres, wavelength;
  };
  explicit RadioRay(const Setting& setting)
      : setting_(setting),
        bulge_(0.5 / setting.earthRadius),
        lastGround_(setting.transmitter.ground) {}

  // `ground` may be NaN.
  void add(double along, double ground);
  // Puts another point of the last strip in place of its own, if the transmitter sees it higher.
  void offer(double along, double ground);

  const GroundSums& sums() const { return sums_; }
  int unknownStrips() const { return unknownStrips_; }

  // The receiver stands `mast` above the ray's end. Only the first `strips` are looked at, and that
  // number never falls.
  //
  // The transmitter's horizon; then the receiver's, or on a clear path its worst knife edge.
  std::array<int, 2> edges(int strips, double mast);
  // The two horizons and the highest point of the bare ground, on a flat Earth.
  std::array<int, 3> flatEdges(int strips, double mast);

 private:
  static constexpr int kBlock = 32;

  double slopeTo(double along, double ground) const;
  int worstEdge(int strips, float slope) const;

  Setting setting_;
  double bulge_;
  GroundSums sums_;
  double lastAlong_ = 0, lastGround_;  // The last known height stands in for unknown ones.
  int unknownStrips_ = 0;

  // For each strip. Slopes are from the transmitter to the clutter's top, on the curved Earth.
  std::vector<float> alongs_, grounds_, slopes_;
  std::vector<float> blockSlopes_;  // The greatest of each kBlock.
  UpperHull hull_, flatHull_;
  int inHull_ = 0, inFlatHull_ = 0;
};

}  // namespace tellurion
