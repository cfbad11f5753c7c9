// What a radio path loses over a profile.
#pragma once

#include <optional>

#include "analysis/profile.h"
#include "analysis/radio/radio.h"

namespace tellurion {

// In decibels.
struct PathLoss {
  double freeSpace = 0;
  double terrain = 0;      // Bullington's loss over the profile, with its clutter.
  double smoothEarth = 0;  // What the spherical Earth loses beyond its own Bullington loss.
  double clutter = 0;      // Around antennas that stand lower than it.

  double diffraction() const { return terrain + smoothEarth; }
  double total() const { return freeSpace + diffraction() + clutter; }
};

// A place on a path. Heights are above sea level; those of unknown ground are NaN.
struct PathPoint {
  double metresAlong;
  double ground, clutterTop, ray;
  double fresnelMetres;  // The radius of the first zone.

  double clearanceMetres() const { return ray - clutterTop; }
  // 0 at grazing, and negative where the ray is blocked. From 0.6 a path counts as free.
  double clearanceZones() const { return clearanceMetres() / fresnelMetres; }
};

struct RadioPath {
  bool known = true;  // Otherwise it crosses unknown ground, and loses `loss` or more.
  PathLoss loss;
  std::vector<PathPoint> points;      // Evenly spaced, from the transmitter to the receiver.
  std::optional<PathPoint> tightest;  // Of the known ground between them, in zones.
};

// `cellMetres` is the width of the ground's cells.
RadioPath radioPathAlong(const Profile& profile, double cellMetres, MslHeight transmitter,
                         MslHeight receiver, const Radio& radio, double refraction);

}  // namespace tellurion
