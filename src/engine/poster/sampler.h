#pragma once

#include <stop_token>

#include "base/progress.h"
#include "engine/poster/shot.h"

namespace tellurion {

// Some of a picture, in linear light: finished colours squared, or else the light before post.
struct Sampled {
  Raster<glm::vec3> light;
  std::shared_ptr<const Surface> surface;
};

// Averages views that lie a fraction of a pixel apart. They have no symbols, labels or overlays.
class Sampler {
 public:
  Sampler(Globe& globe, Picture picture, int samples, bool developed, std::stop_token stop);

  int samples() const { return samples_; }
  bool limited() const { return limited_; }  // As in FrameReport, for any shot so far.

  // The first sample of a whole view. Later shots take their exposure and bloom from it.
  Result<Shot> survey(ShotRequest request);

  // The request's metering must be given. `first` stands in for the first sample, if it is not
  // null. The meter advances by one for each sample.
  Result<Sampled> draw(ShotRequest request, const Shot* first, ProgressMeter& meter);

 private:
  Result<Shot> shoot(ShotRequest request, int sample);
  void add(const Shot& shot, Raster<glm::vec3>& sum) const;

  Globe& globe_;
  Picture picture_;
  int samples_;
  bool developed_;
  std::stop_token stop_;
  bool limited_ = false;
};

[[nodiscard]] Result<> unlessStopped(const std::stop_token& stop);

// Of `count` points spread evenly over a pixel. Their mean is its centre.
glm::dvec2 jitterOf(int sample, int count);

}  // namespace tellurion
