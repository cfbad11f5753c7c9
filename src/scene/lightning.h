// When and where lightning strikes. It is a function of the scene's settings alone, so pictures,
// shards of a film and its sound all agree.
#pragma once

#include "scene/scene.h"

namespace tellurion::scene {

// Environment::lightningPerMinute counts the strikes within this distance of any place.
inline constexpr double kLightningCountedMetres = 6000;
inline constexpr Seconds kLongestStrike{0.8};
inline constexpr Seconds kLongestWaitForStrike{3600};

struct Strike {
  Time time;  // Of its first stroke, which is its brightest.
  LatLon place;
  std::uint64_t seed;  // Of its shape and its strokes.
  bool operator==(const Strike&) const = default;
};

// Those that begin in a period, its end excluded, in order of time. Raising the rate adds strikes,
// and moves none.
std::vector<Strike> strikesNear(const Settings& settings, LatLon place, double metres,
                                const Period& period);

// When a bolt next stands at its brightest a few kilometres ahead of a camera, for a still picture.
std::optional<Time> nextStrikeAhead(const Settings& settings, const Camera& camera, Time from);

// From 0 to 1. Each return stroke glows for longer than a film's frame.
double brightnessOf(const Strike& strike, Time time);

// A straight piece of a bolt. Its ends are east, north and up from where the strike meets sea
// level, in heights of the clouds' base.
struct BoltPiece {
  glm::dvec3 from, to;
  double strength;  // 1 in the main channel, and less in the branches.
};

// The main channel comes first, from the top down.
std::vector<BoltPiece> boltOf(const Strike& strike);

}  // namespace tellurion::scene
