#pragma once

#include "analysis/fan_rays.h"
#include "analysis/relief.h"

namespace tellurion {

// The horizon of every line within a fan, as it grows outward.
//
// The rays are traced exactly. A line between two of them has a horizon no higher than theirs
// interpolated, plus what the sharpest crest could add, and no lower than either's less what the
// steepest side could take. Only a target between those bounds is traced, and only over the strips
// that could block it.
class FanHorizon {
 public:
  static constexpr int kStageStrips = 8;

  FanHorizon(const Relief& relief, FanRays& rays, MslHeight eye, double radius, double refraction);

  const Sight<double>& sight() const { return sight_; }

  // What the next kStageStrips strips cover.
  struct Stage {
    int firstStrip;
    double nearReach, farReach;
    Relief::Bounds ground;
  };
  const Stage& beginStage();
  // Whether a point no higher than this could show anywhere in it.
  bool couldShow(double height) const;
  // Takes in its strips, one after the other. They may all be left out if no ground could show.
  void advance(int strip);

  // Of the strips so far, along a line.
  bool surelyBlocks(FanRays::Between line, float slope) const {
    const auto share = static_cast<float>(line.share);
    return slope < std::max(highest_[line.ray] - share * slack_[line.ray],
                            highest_[line.ray + 1] - (1 - share) * slack_[line.ray + 1]);
  }
  bool blocks(FanRays::Between line, double slope) const {
    return line.of(upper_) > slope && trace(line, slope, /*toFirst=*/true) > slope;
  }
  double slopeOf(FanRays::Between line) const { return trace(line, kLowest, /*toFirst=*/false); }
  bool crossesVoid(FanRays::Between line) const { return !voidStages_.empty() && findVoid(line); }

 private:
  static constexpr float kLowest = -1e20F;

  // Upper bounds of each ray's slope.
  struct Past {
    PerRay<float> upToIt, overIt;
    std::array<PerRay<float>, kStageStrips> overStrip;
    int strips;
  };

  double boundOver(double height) const;
  void sweep(int index, PerRay<float>& upper);
  // The horizon, or `floor` if that is higher. `toFirst` stops at any ground above the floor.
  double trace(FanRays::Between line, double floor, bool toFirst) const;
  double slopeOver(int strip, FanRays::Between line) const;
  bool findVoid(FanRays::Between line) const;

  const Relief& relief_;
  FanRays& rays_;
  Sight<double> sight_;
  Sight<float> roughSight_;
  float inverseRadius_;

  Stage stage_{-kStageStrips};
  int firstRow_ = 0, strip_ = -1;
  bool groundShows_ = false;
  float floor_ = kLowest;  // Under the horizon of every line.
  PerRay<float> upper_, highest_, slack_{};
  PerRay<int> highestStrip_{};
  std::vector<Past> past_;       // Of the stages in which ground could show.
  std::vector<int> pastStrips_;  // Their first.
  std::vector<int> voidStages_;  // By their first strips.
  bool crossedVoid_ = false;     // Every line has.
};

}  // namespace tellurion
