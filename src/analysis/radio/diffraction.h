// The delta-Bullington method of ITU-R P.526, for a general terrestrial path. Equations are
// numbered as in ITU-R P.1812-6, which takes the method over. Lengths are metres, and losses
// decibels.
#pragma once

#include <array>

#include "analysis/radio/path_shape.h"
#include "analysis/radio/radio.h"

namespace tellurion {

// For the diffraction parameter ν.
double knifeEdgeLoss(double nu);

// A path over the smooth Earth that best fits a profile.
struct SmoothPath {
  double metres, earthRadius;
  double transmitter, receiver;  // Above that surface.
  double seaShare = 0;
};
SmoothPath smoothPathOf(const PathShape& shape);

class Diffraction {
 public:
  explicit Diffraction(const Radio& radio);

  double freeSpaceLoss(const PathShape& shape) const;
  double bullingtonLoss(const Obstruction& obstruction, double metres) const;

  struct SphereLosses {
    double spherical, bullington;
  };
  SphereLosses lossesOver(const SmoothPath& path) const;
  // The "delta": what the Bullington construction misses of the loss over a sphere.
  double smoothEarthLoss(const SmoothPath& path) const;
  // A quick test. If it passes, that loss is 0.
  bool surelyClears(const SmoothPath& path) const;

 private:
  double firstTermLoss(const SmoothPath& path, double earthRadius) const;

  double wavelength_;
  double rootOfGigahertz_;             // The cube root.
  std::array<double, 2> admittances_;  // Of land and sea: K, but for the Earth's radius.
};

}  // namespace tellurion
