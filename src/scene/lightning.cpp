#include "scene/lightning.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "geo/ellipsoid.h"
#include "geo/geodesic.h"
#include "scene/environment.h"

namespace tellurion::scene {
namespace {

constexpr double kPi = std::numbers::pi;
constexpr double kRadius = 6'371'000;
// The globe is cut into cells of about 4 km, and time into slots. Each pair holds one candidate,
// which strikes or not by the rate in its slot.
constexpr int kBands = 5000;
constexpr double kBandRadians = kPi / kBands;
constexpr Seconds kSlot{0.25};

// SplitMix64 (Steele, Lea and Flood, 2014). The standard's distributions differ between libraries.
struct Dice {
  std::uint64_t state;

  std::uint64_t bits() {
    std::uint64_t z = state += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }
  Dice with(std::int64_t key) { return {bits() ^ static_cast<std::uint64_t>(key)}; }
  double unit() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  double between(double low, double high) { return std::lerp(low, high, unit()); }
  glm::dvec3 inCube() { return {between(-1, 1), between(-1, 1), between(-1, 1)}; }
};

struct Cell {
  int band, column, columns;

  double sineAt(double share) const {
    return std::lerp(-std::cos(band * kBandRadians), -std::cos((band + 1) * kBandRadians), share);
  }
  double squareMetres() const {
    return 2 * kPi * kRadius * kRadius * (sineAt(1) - sineAt(0)) / columns;
  }
};

std::vector<Cell> cellsRound(LatLon place, double radians) {
  const double fromPole = place.lat.radians() + kPi / 2;
  const auto bandAt = [](double angle) {
    return std::clamp(static_cast<int>(angle / kBandRadians), 0, kBands - 1);
  };
  const double sine = std::sin(radians) / std::sin(fromPole);
  const double halfTurns = sine >= 0 && sine < 1 ? std::asin(sine) / (2 * kPi) : 0.5;
  const double turns = place.lon.degrees / 360;
  std::vector<Cell> cells;
  for (int band = bandAt(fromPole - radians); band <= bandAt(fromPole + radians); ++band) {
    const int columns = static_cast<int>(2 * kBands * std::sin((band + 0.5) * kBandRadians));
    const int first = static_cast<int>(std::floor((turns - halfTurns) * columns));
    const int last = static_cast<int>(std::floor((turns + halfTurns) * columns));
    for (int column = first; column <= std::min(last, first + columns - 1); ++column) {
      cells.push_back({band, (column % columns + columns) % columns, columns});
    }
  }
  return cells;
}

// Bends a line by moving its midpoints, which leaves it as crooked at every scale.
std::vector<glm::dvec3> crookedLine(const glm::dvec3& from, const glm::dvec3& to, Dice& dice) {
  constexpr double kShortest = 0.006;
  std::vector<glm::dvec3> points{from, to};
  const double length = glm::distance(from, to);
  for (int halvings = 0; std::ldexp(length, -halvings) > kShortest; ++halvings) {
    const double step = std::ldexp(length, -halvings);
    std::vector<glm::dvec3> finer{from};
    for (std::size_t i = 1; i < points.size(); ++i) {
      const glm::dvec3 aside = dice.inCube() * glm::dvec3(1, 1, 0.5) * std::min(0.27 * step, 0.11);
      finer.push_back((points[i - 1] + points[i]) / 2.0 + aside);
      finer.push_back(points[i]);
    }
    points = std::move(finer);
  }
  return points;
}

}  // namespace

std::vector<Strike> strikesNear(const Settings& settings, LatLon place, double metres,
                                const Period& period) {
  const std::vector<Cell> cells = cellsRound(place, metres / kRadius);
  const auto slotAt = [](Time time) {
    return static_cast<std::int64_t>(std::floor(time.time_since_epoch() / kSlot));
  };
  std::vector<Strike> strikes;
  for (std::int64_t slot = slotAt(period.start); slot <= slotAt(period.end); ++slot) {
    const Time start(static_cast<double>(slot) * kSlot);
    const Environment environment = environmentAt(settings, start);
    const double perSquareMetre = environment.lightningPerMinute * (kSlot / Seconds(60)) /
                                  (kPi * kLightningCountedMetres * kLightningCountedMetres);
    if (perSquareMetre <= 0) continue;
    for (const Cell& cell : cells) {
      Dice dice = Dice{environment.clouds.seed}.with(slot).with(cell.band).with(cell.column);
      if (dice.unit() >= perSquareMetre * cell.squareMetres()) continue;
      const Strike strike{
          start + dice.unit() * kSlot,
          {Latitude::fromRadians(std::asin(cell.sineAt(dice.unit()))),
           Longitude(std::remainder(360 * (cell.column + dice.unit()) / cell.columns, 360))},
          dice.bits()};
      if (strike.time >= period.start && strike.time < period.end &&
          kRadius * glm::distance(upAt(place), upAt(strike.place)) <= metres) {
        strikes.push_back(strike);
      }
    }
  }
  std::sort(strikes.begin(), strikes.end(),
            [](const Strike& a, const Strike& b) { return a.time < b.time; });
  return strikes;
}

std::optional<Time> nextStrikeAhead(const Settings& settings, const Camera& camera, Time from) {
  // Far enough off for the whole bolt to fit in the picture.
  const double overEye =
      environmentAt(settings, from).clouds.baseMetres - camera.position.height.metres;
  const double nearest = std::clamp(2.5 * std::abs(overEye), 1500.0, 4000.0);
  constexpr Seconds kStep{10};
  const LatLon eye = camera.position.place;
  for (int step = 0; step * kStep < kLongestWaitForStrike; ++step) {
    const Period period{from + step * kStep, from + (step + 1) * kStep};
    for (const Strike& strike : strikesNear(settings, eye, 2 * nearest, period)) {
      const Course course = courseBetween(eye, strike.place);
      const double aside = std::remainder(course.bearing.degrees - camera.heading.degrees, 360);
      if (course.metres > nearest && std::abs(aside) < 0.3 * camera.fov.degrees) {
        return strike.time + Seconds(0.01);
      }
    }
  }
  return std::nullopt;
}

double brightnessOf(const Strike& strike, Time time) {
  constexpr double kHeld = 0.045, kDecay = 0.04;  // Seconds.
  const double age = (time - strike.time).count();
  Dice dice = Dice{strike.seed}.with(0);
  const int strokes = 2 + static_cast<int>(dice.bits() % 3);
  double brightness = 0, begins = 0, peak = 1;
  for (int stroke = 0; stroke < strokes && age >= begins; ++stroke) {
    brightness =
        std::max(brightness, peak * std::exp(-std::max(age - begins - kHeld, 0.) / kDecay));
    begins += dice.between(0.09, 0.18);
    peak = dice.between(0.45, 0.9);
  }
  return brightness * std::clamp((kLongestStrike.count() - age) / 0.1, 0.0, 1.0);
}

std::vector<BoltPiece> boltOf(const Strike& strike) {
  struct Limb {
    glm::dvec3 from, to;
    double strength;
    int forks;
  };
  Dice dice = Dice{strike.seed}.with(1);
  const glm::dvec3 top = glm::dvec3(0, 0, 1.05) + dice.inCube() * glm::dvec3(0.3, 0.3, 0);
  std::vector<Limb> limbs{{top, glm::dvec3(0), 1, 8}};
  std::vector<BoltPiece> pieces;
  for (std::size_t next = 0; next < limbs.size(); ++next) {
    const Limb limb = limbs[next];
    const std::vector<glm::dvec3> points = crookedLine(limb.from, limb.to, dice);
    const auto count = static_cast<double>(points.size());
    // A branch dies away before it reaches the ground.
    const auto strengthAt = [&](std::size_t i) {
      return limb.strength * (next == 0 ? 1 : 1 - static_cast<double>(i) / count);
    };
    for (std::size_t i = 1; i < points.size(); ++i) {
      pieces.push_back({points[i - 1], points[i], strengthAt(i)});
    }
    for (int fork = 0; fork < limb.forks; ++fork) {
      const auto at = static_cast<std::size_t>(dice.between(0.05, 0.75) * count);
      const double reach = glm::distance(points[at], limb.to) * dice.between(0.25, 0.65);
      const glm::dvec3 way = glm::normalize(glm::normalize(limb.to - limb.from) +
                                            dice.inCube() * glm::dvec3(1.1, 1.1, 0.3));
      limbs.push_back({points[at], points[at] + way * reach,
                       strengthAt(at) * dice.between(0.25, 0.55), limb.forks / 3});
    }
  }
  return pieces;
}

}  // namespace tellurion::scene
