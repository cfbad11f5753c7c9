// All that the delta-Bullington method needs of a profile, gathered point by point.
#pragma once

#include <algorithm>
#include <cmath>

namespace tellurion {

// As in ITU-R P.452-18, none stands this near an antenna.
inline constexpr double kClutterFreeMetres = 50;

// A ground has the sea at its level.
inline bool isSeaSurface(double groundMetres) {
  return std::abs(groundMetres) < 1e-4;
}

// The greatest of four measures of how far points stand above the line between the antennas.
struct Obstruction {
  static constexpr double kNone = -1e30;

  // `before` and `after` are its distances to the antennas, and `inverse` is 1 / (before × after).
  void add(double above, double before, double after, double inverse) {
    const double scaled = above * inverse;
    height = std::max(height, above);
    fromTransmitter = std::max(fromTransmitter, scaled * after);
    fromReceiver = std::max(fromReceiver, scaled * before);
    edge = std::max(edge, scaled * std::abs(above));
  }

  double height = kNone;
  double fromTransmitter = kNone, fromReceiver = kNone;  // Slopes, against the line's.
  double edge = kNone;  // The signed square of a knife edge's ν, but for a factor.
};

// Integrals over distance, from the transmitter.
struct GroundSums {
  // The ground is straight between the two.
  void add(double from, double fromHeight, double to, double toHeight) {
    const double length = to - from;
    area += length * (fromHeight + toHeight) / 2;
    moment += length * (toHeight * (2 * to + from) + fromHeight * (to + 2 * from)) * (1.0 / 6);
    sea += isSeaSurface(fromHeight) && isSeaSurface(toHeight) ? length : 0;
  }

  double area = 0, moment = 0;  // Of the height, and of the height times the distance.
  double sea = 0;
};

// Metres, with heights above sea level.
class PathShape {
 public:
  struct End {
    double ground, antenna;
  };

  // `radius` is the Earth's effective one, in which refraction is included.
  PathShape(double length, End from, End to, double radius, double clutter)
      : metres(length),
        transmitter(from),
        receiver(to),
        earthRadius(radius),
        clutter_(clutter),
        slope_((to.antenna - from.antenna) / std::max(length, kEndMetres)),
        bulge_(0.5 / radius) {}

  double clutterAt(double along, double ground) const {
    // Rounding must not lose the clutter's own edge.
    return clutter_ > 0 && std::min(along, metres - along) > kClutterFreeMetres - kEndMetres &&
                   !isSeaSurface(ground)
               ? clutter_
               : 0;
  }
  double rayAt(double along) const {
    return transmitter.antenna + (slope_ - bulge_ * (metres - along)) * along;
  }

  // In any order. It passes over the ends and unknown ground.
  void add(double along, double ground) {
    const double after = metres - along;
    if (along < kEndMetres || after < kEndMetres || std::isnan(ground)) return;
    const double inverse = 1 / (along * after);
    flat.add(ground - transmitter.antenna - slope_ * along, along, after, inverse);
    real.add(ground + clutterAt(along, ground) - rayAt(along), along, after, inverse);
  }

  double metres;
  End transmitter, receiver;
  double earthRadius;

  Obstruction real;  // With the clutter and the Earth's bulge.
  Obstruction flat;  // With neither.
  GroundSums sums;

 private:
  static constexpr double kEndMetres = 0.01;

  double clutter_, slope_, bulge_;
};

}  // namespace tellurion
