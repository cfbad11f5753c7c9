#include "engine/film/camera_path.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

#include "navigation/pose.h"

namespace tellurion {
namespace {

// Heights count from this far below the ground, or a path at eye level would hardly move.
constexpr double kFloorMetres = 100;
// Speeds over the ground, in heights a second: above the first it is a blur, and the camera rises
// until it passes at the second.
constexpr double kBlurringPace = 4, kHoppingPace = 1;

// Towards `to`, as long as the arc in radians. For the antipode any way will do.
glm::dvec3 stepTowards(const glm::dvec3& from, const glm::dvec3& to) {
  const double arc = radiansBetween(from, to);
  const glm::dvec3 way = glm::cross(glm::cross(from, to), from);
  if (glm::length(way) > 1e-14) return glm::normalize(way) * arc;
  return arc < 1 ? glm::dvec3(0) : ecefFromLocal(placeWithNormal(from))[0] * arc;
}

glm::dvec3 afterStep(const glm::dvec3& from, const glm::dvec3& step) {
  const double arc = glm::length(step);
  return arc == 0 ? from : glm::normalize(from * std::cos(arc) + step * (std::sin(arc) / arc));
}

// De Casteljau's construction with arcs for lines: Shoemake, "Animating rotation with quaternion
// curves", 1985.
glm::dvec3 alongBezier(std::array<glm::dvec3, 4> points, double share) {
  for (std::size_t count = 3; count > 0; --count) {
    for (std::size_t i = 0; i < count; ++i)
      points[i] = afterStep(points[i], stepTowards(points[i], points[i + 1]) * share);
  }
  return points[0];
}

// It slows for a corner, and stops to turn back.
glm::dvec3 velocityBetween(const glm::dvec3& before, const glm::dvec3& after) {
  const double speed = slopeBetween(glm::length(before), glm::length(after));
  return speed == 0 ? glm::dvec3(0)
                    : (glm::normalize(before) + glm::normalize(after)) * speed / 2.0;
}

}  // namespace

CameraPath::CameraPath(std::vector<scene::CameraKey> keys, bool eased, EllipsoidHeight lowestGround,
                       const Ellipsoid& ellipsoid)
    : keys_(std::move(keys)), legs_(keys_.size() - 1), radius_(ellipsoid.equatorialRadius) {
  const auto isMap = [](const auto& key) { return key.camera.projection == Projection::kMap; };
  const bool flat = std::ranges::all_of(keys_, isMap);
  for (scene::CameraKey& key : keys_) {
    times_.push_back(key.at.count());
    if (isMap(key) && !flat)
      key.camera = {key.camera.position, {}, Degrees(-90), {}, key.camera.fov};
  }
  layHeights(eased, flat ? EllipsoidHeight(0) : lowestGround);
  layRoute(eased);
  layAngles(eased);
}

void CameraPath::layHeights(bool eased, EllipsoidHeight lowestGround) {
  floor_ = lowestGround.metres;
  for (const auto& key : keys_) floor_ = std::min(floor_, key.camera.position.height.metres);
  floor_ -= kFloorMetres;
  std::vector<double> logs;
  logs.reserve(keys_.size());
  for (const auto& key : keys_)
    logs.push_back(std::log(key.camera.position.height.metres - floor_));
  logHeight_ = {times_, std::move(logs), eased};

  for (std::size_t i = 0; i < legs_.size(); ++i) {
    Leg& leg = legs_[i];
    leg.ups[0] = upAt(keys_[i].camera.position.place);
    leg.ups[3] = upAt(keys_[i + 1].camera.position.place);
    const double metres = radius_ * radiansBetween(leg.ups[0], leg.ups[3]);
    const auto pace = [&] { return metres / reach(i, times_[i + 1]); };
    if (pace() > kBlurringPace) {
      // Bisection. Higher than a few radii, there is no more of the globe to be seen.
      const double middle = logHeight_.at((times_[i] + times_[i + 1]) / 2);
      double low = 0, high = std::max(std::log(3 * radius_) - middle, 0.0);
      for (int step = 0; step < 20; ++step) {
        leg.hop = (low + high) / 2;
        (pace() > kHoppingPace ? low : high) = leg.hop;
      }
    }
    leg.whole = reach(i, times_[i + 1]);
  }
}

void CameraPath::layRoute(bool eased) {
  const auto leaving = [](const Leg& leg) {
    return stepTowards(leg.ups[0], leg.ups[3]) / leg.whole;
  };
  // Where the great circle that leaves ends, which is the same circle also at the antipode.
  const auto arriving = [&](const Leg& leg) {
    const glm::dvec3 axis = glm::cross(leg.ups[0], leaving(leg));
    return glm::cross(axis, leg.ups[3]);
  };
  for (std::size_t key = 0; key < keys_.size(); ++key) {
    Leg* before = key > 0 ? &legs_[key - 1] : nullptr;
    Leg* after = key < legs_.size() ? &legs_[key] : nullptr;
    glm::dvec3 velocity(0);
    if (before && after) {
      velocity = velocityBetween(arriving(*before), leaving(*after));
    } else if (!eased) {
      velocity = before ? arriving(*before) : leaving(legs_[0]);
    }
    if (before) before->ups[2] = afterStep(before->ups[3], velocity * (-before->whole / 3));
    if (after) after->ups[1] = afterStep(after->ups[0], velocity * (after->whole / 3));
  }
}

void CameraPath::layAngles(bool eased) {
  std::vector<double> turns, pitches, rolls, logZooms;
  auto bearing = CarriedBearing::northAt(keys_[0].camera.position.place);
  for (std::size_t i = 0; i < keys_.size(); ++i) {
    const Camera& camera = keys_[i].camera;
    const double turn = camera.heading.degrees - bearing.headingAt(camera.position.place).degrees;
    turns.push_back(unwrapped(turn, i > 0 ? turns.back() : 0));
    pitches.push_back(camera.pitch.degrees);
    rolls.push_back(unwrapped(camera.roll.degrees, i > 0 ? rolls.back() : 0));
    logZooms.push_back(std::log(std::tan(camera.fov.radians() / 2)));
    if (i == legs_.size()) break;
    legs_[i].middle = bearing.carriedTo(alongBezier(legs_[i].ups, 0.5));
    bearing = legs_[i].middle.carriedTo(legs_[i].ups[3]);
  }
  turn_ = {times_, std::move(turns), eased};
  pitch_ = {times_, std::move(pitches), eased};
  roll_ = {times_, std::move(rolls), eased};
  logZoom_ = {times_, std::move(logZooms), eased};
}

double CameraPath::hopAt(std::size_t leg, double time) const {
  const double share = (time - times_[leg]) / (times_[leg + 1] - times_[leg]);
  return legs_[leg].hop * std::pow(std::sin(std::numbers::pi * share), 2);
}

// A camera that came straight down on a key while it tilted up would lose sight of it. So it comes
// in along its line of sight, though never at a slope of much under 20°.
double CameraPath::standOff(std::size_t leg, double time) const {
  constexpr double kFlattestSine = 0.35, kLongestArc = 0.4;
  if (keys_[0].camera.projection == Projection::kMap) return 0;
  const double first = logHeight_.at(times_[leg]), last = logHeight_.at(times_[leg + 1]);
  const double share = (time - times_[leg]) / (times_[leg + 1] - times_[leg]);
  const double down = first > last ? share : 1 - share;
  const double weight = glm::smoothstep(1.5, 4.0, std::abs(first - last)) *
                        glm::smoothstep(0.0, 0.25, down) * glm::smoothstep(0.0, 0.15, 1 - down);
  const double above = std::exp(logHeight_.at(time)) - std::exp(std::min(first, last));
  const double pitch = Degrees(pitch_.at(time)).radians();
  const double metres =
      weight * above * std::cos(pitch) / std::hypot(std::sin(pitch), kFlattestSine);
  return kLongestArc * std::tanh(metres / radius_ / kLongestArc);
}

// By two-point Gauss-Legendre quadrature on fixed panels, so that it never falls as time passes.
double CameraPath::reach(std::size_t leg, double time) const {
  constexpr int kPanels = 64;
  const double panel = (times_[leg + 1] - times_[leg]) / kPanels;
  double sum = 0;
  for (int i = 0; i < kPanels; ++i) {
    const double start = times_[leg] + i * panel;
    const double half = std::min(panel, time - start) / 2;
    if (half <= 0) break;
    for (const double node : {1 - std::numbers::inv_sqrt3, 1 + std::numbers::inv_sqrt3}) {
      const double t = start + half * node;
      sum += half * std::exp(logHeight_.at(t) + hopAt(leg, t));
    }
  }
  return sum;
}

Camera CameraPath::at(scene::Seconds time) const {
  const double t = time.count();
  if (t <= times_.front()) return keys_.front().camera;
  if (t >= times_.back()) return keys_.back().camera;
  const std::size_t i = intervalOf(times_, t);
  if (keys_[i].camera == keys_[i + 1].camera) return keys_[i].camera;

  const Leg& leg = legs_[i];
  const CarriedBearing route = leg.middle.carriedTo(alongBezier(leg.ups, reach(i, t) / leg.whole));
  const glm::dvec3 ahead = rotationAbout(route.up, -Degrees(turn_.at(t)).radians()) * route.ahead;
  const LatLon place = placeWithNormal(afterStep(route.up, ahead * -standOff(i, t)));
  const double hop = hopAt(i, t);
  return {{place, EllipsoidHeight(floor_ + std::exp(logHeight_.at(t) + hop))},
          Degrees(std::remainder(route.headingAt(place).degrees + turn_.at(t), 360)),
          Degrees(std::lerp(pitch_.at(t), -90.0, glm::smoothstep(0.0, 7.0, hop))),
          Degrees(roll_.at(t)),
          Degrees::fromRadians(2 * std::atan(std::exp(logZoom_.at(t)))),
          keys_[0].camera.projection};
}

}  // namespace tellurion
