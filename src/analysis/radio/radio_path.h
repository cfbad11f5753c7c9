// What a radio path loses over a profile.
#pragma once

#include <optional>

#include "analysis/profile.h"
#include "analysis/radio/radio.h"

namespace tellurion {

// The share of the first Fresnel zone that a path needs clear, to count as free.
inline constexpr double kClearZones = 0.6;

// In decibels.
struct PathLoss {
  double freeSpace = 0;
  double terrain = 0;      // Bullington's loss over the bare profile.
  double smoothEarth = 0;  // What the spherical Earth loses beyond its own Bullington loss.
  double clutter = 0;      // What it adds to Bullington's loss.

  double total() const { return freeSpace + terrain + smoothEarth + clutter; }
};

// A place on a path. Heights are above sea level; those of unknown ground are NaN.
struct PathPoint {
  double metresAlong;
  double ground, clutterTop, ray;
  double fresnelMetres;  // The radius of the first zone.

  double clearanceMetres() const { return ray - clutterTop; }
  // 0 at grazing, and negative where the ray is blocked.
  double clearanceZones() const { return clearanceMetres() / fresnelMetres; }
};

struct RadioPath {
  bool known = true;  // Otherwise it crosses unknown ground, and loses `loss` or more.
  PathLoss loss;
  std::vector<PathPoint> points;      // From the transmitter to the receiver.
  std::optional<PathPoint> tightest;  // Of the known ground between them, in zones.

  // How much higher both antennas must be for kClearZones to be clear of known ground.
  double metresToClear() const;
};

// It takes the ground at both ends and the middle of each of the profile's stretches.
RadioPath radioPathAlong(const Profile& profile, MslHeight transmitter, MslHeight receiver,
                         const Radio& radio, double refraction);

}  // namespace tellurion
