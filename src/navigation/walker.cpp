#include "navigation/walker.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace tellurion {
namespace {

constexpr double kHeight = 1.8;
constexpr double kSole = 0.1;  // From its middle, so that it bridges the gaps of a grating.
constexpr double kLongestMove = Walker::kRadius / 3;  // Or it might pass through a wall.
constexpr double kGravity = 9.81, kFastestFall = 50;
constexpr Seconds kEyeTime{0.1};

// East, north and up from where the feet were.
using Triangle = std::array<glm::dvec3, 3>;

double crossOf(glm::dvec2 a, glm::dvec2 b) {
  return a.x * b.y - a.y * b.x;
}

// A triangle that has been cut by two planes at most.
struct Outline {
  std::array<glm::dvec3, 6> points{};
  std::size_t count = 0;

  // What is above a level, or with a `side` of -1 below it.
  Outline cut(double level, double side) const {
    Outline kept;
    for (std::size_t i = 0; i < count; ++i) {
      const glm::dvec3 &from = points[i], &to = points[(i + 1) % count];
      const double a = (from.z - level) * side, b = (to.z - level) * side;
      if (a >= 0) kept.points[kept.count++] = from;
      if ((a >= 0) != (b >= 0)) kept.points[kept.count++] = glm::mix(from, to, a / (a - b));
    }
    return kept;
  }
};

// From the nearest thing between knee and head to the body's axis, if it is within the body.
std::optional<glm::dvec2> intrusion(const std::vector<Triangle>& triangles, glm::dvec3 feet) {
  std::optional<glm::dvec2> nearest;
  double least = Walker::kRadius - 1e-6;
  for (const auto& [a, b, c] : triangles) {
    const Outline outline =
        Outline{{a - feet, b - feet, c - feet}, 3}.cut(Walker::kHighestStep, 1).cut(kHeight, -1);
    for (std::size_t i = 0; i < outline.count; ++i) {
      const glm::dvec2 from(outline.points[i]);
      const glm::dvec2 edge = glm::dvec2(outline.points[(i + 1) % outline.count]) - from;
      const double share = -glm::dot(from, edge) / std::max(glm::dot(edge, edge), 1e-18);
      const glm::dvec2 point = from + edge * std::clamp(share, 0.0, 1.0);
      const double distance = glm::length(point);
      if (distance >= least || distance == 0) continue;
      least = distance;
      nearest = -point;
    }
  }
  return nearest;
}

// Slides along what is in the way. Where there is no room, it stays.
glm::dvec3 moved(const std::vector<Triangle>& triangles, const glm::dvec3& feet, glm::dvec2 move) {
  constexpr int kMostPushes = 4;
  glm::dvec3 wanted = feet + glm::dvec3(move, 0);
  for (int push = 0; push < kMostPushes; ++push) {
    const auto away = intrusion(triangles, wanted);
    if (!away) return wanted;
    wanted += glm::dvec3(glm::normalize(*away) * Walker::kRadius - *away, 0);
  }
  // One who was put down in a tight spot may leave it.
  return intrusion(triangles, feet) ? wanted : feet;
}

// The highest that is under the sole and can be stepped onto, from `ground` up.
double floorUnder(const std::vector<Triangle>& triangles, const glm::dvec3& feet, double ground) {
  double floor = ground;
  for (const auto& [a, b, c] : triangles) {
    const glm::dvec2 first(b - a), second(c - a);
    const double area = crossOf(first, second);
    if (std::abs(area) < 1e-9) continue;
    for (const glm::dvec2 toe : {glm::dvec2(0), {kSole, 0}, {-kSole, 0}, {0, kSole}, {0, -kSole}}) {
      const glm::dvec2 point = glm::dvec2(feet - a) + toe;
      const double u = crossOf(point, second) / area, v = crossOf(first, point) / area;
      if (u < 0 || v < 0 || u + v > 1) continue;
      const double height = a.z + u * (b.z - a.z) + v * (c.z - a.z);
      if (height <= feet.z + Walker::kHighestStep) floor = std::max(floor, height);
    }
  }
  return floor;
}

}  // namespace

Camera Walker::camera(const Camera& lens, const Ellipsoid& ellipsoid) const {
  Geodetic eye = ellipsoid.toGeodetic(feet_);
  eye.height.metres += kEyeMetres + eyeLag_;
  return {.position = eye, .heading = heading_, .pitch = pitch_, .fov = lens.fov};
}

void Walker::look(Turn turn) {
  heading_.degrees = std::remainder(heading_.degrees + turn.heading.degrees, 360);
  pitch_.degrees = std::clamp(pitch_.degrees + turn.pitch.degrees, -89.0, 89.0);
}

void Walker::advance(Seconds step, glm::dvec2 pace, const Stage& stage, const Solids& solids) {
  const Ellipsoid& ellipsoid = stage.body.ellipsoid;
  const glm::dmat3 axes = ecefFromLocal(ellipsoid.toGeodetic(feet_).place);
  const glm::dvec2 ahead(std::sin(heading_.radians()), std::cos(heading_.radians()));
  const glm::dvec2 run = (glm::dvec2(ahead.y, -ahead.x) * pace.x + ahead * pace.y) * step.count();

  const double fall = (fallSpeed_ + kGravity * step.count()) * step.count();
  std::vector<Triangle> triangles =
      solids(feet_ + axes[2] * (kHeight / 2), kHeight + 2 * glm::length(run) + fall);
  for (Triangle& triangle : triangles) {
    for (glm::dvec3& corner : triangle) corner = (corner - feet_) * axes;
  }

  const int moves = 1 + static_cast<int>(glm::length(run) / kLongestMove);
  const double seconds = step.count() / moves;
  glm::dvec3 feet(0);
  for (int i = 0; i < moves; ++i) {
    feet = moved(triangles, feet, run / static_cast<double>(moves));
    const Geodetic here = ellipsoid.toGeodetic(feet_ + axes * feet);
    const double floor = floorUnder(
        triangles, feet, feet.z + stage.groundAt(here.place).metres - here.height.metres);
    const double speed = std::min(fallSpeed_ + kGravity * seconds, kFastestFall);
    const double drop = (fallSpeed_ + speed) / 2 * seconds;
    const bool walked = !falling_;
    falling_ = feet.z - floor > (walked ? std::max(kHighestStep, drop) : drop);
    fallSpeed_ = falling_ ? speed : 0;
    if (walked && !falling_) {
      eyeLag_ = std::clamp(eyeLag_ + feet.z - floor, -kHighestStep, kHighestStep);
    }
    feet.z = falling_ ? feet.z - drop : floor;
    eyeLag_ *= std::exp(-seconds / kEyeTime.count());
  }
  if (std::abs(eyeLag_) < 1e-3) eyeLag_ = 0;
  // Rounding must not stir one who stands still.
  if (glm::length(feet) > 1e-5) feet_ += axes * feet;
}

}  // namespace tellurion
