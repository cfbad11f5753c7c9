#include "render/space/space_lines.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace tellurion {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kStrayPixels = 0.12;
constexpr double kShortestArc = 1e-9;

// Those of a t² + 2 halfB t + c that lie between 0 and 1.
void addRoots(double a, double halfB, double c, std::vector<double>& roots) {
  const double discriminant = halfB * halfB - a * c;
  if (discriminant <= 0) return;
  const double q = -halfB - std::copysign(std::sqrt(discriminant), halfB);
  for (const double root : {q / a, c / q}) {
    if (root > 0 && root < 1) roots.push_back(root);
  }
}

}  // namespace

bool SpaceLines::Obstacle::hides(const glm::dvec3& point) const {
  const glm::dvec3 ray = glm::normalize(point);
  const double missed = glm::length(glm::cross(ray, centre));
  const double along = glm::dot(ray, centre);
  return missed < 1 && along > 0 && glm::length(point) > along - std::sqrt(1 - missed * missed);
}

SpaceLines::SpaceLines(const SpaceView& space, const View& view)
    : eye_(view.eye), pixelAngle_(view.pixelMetres(1)), lines_(view) {
  for (const SeenBody& seen : space.bodies) {
    if (radiusInPixels(seen, view) < 1 || !lines_.mayShow(seen.centre, seen.centre, seen.radius()))
      continue;
    glm::dmat3 axes = space.ecefFromBody(seen) / seen.radius();
    axes[2] /= 1 - seen.body->ellipsoid.flattening;
    obstacles_.push_back({glm::transpose(axes), (seen.centre - eye_) * axes});
  }
}

void SpaceLines::add(const Ecef& from, const Ecef& to, const Paint& paint, double opacity) {
  // A line can pass out of sight only at a body's surface, or at the cone that touches it.
  std::vector<double> cuts{0, 1};
  for (const Obstacle& obstacle : obstacles_) {
    const glm::dvec3 start = obstacle.fromEcef * (from - eye_);
    const glm::dvec3 run = obstacle.fromEcef * (to - from);
    const glm::dvec3 offset = start - obstacle.centre;
    const glm::dvec3 aside = glm::cross(start, obstacle.centre);
    const glm::dvec3 sweep = glm::cross(run, obstacle.centre);
    addRoots(glm::dot(run, run), glm::dot(offset, run), glm::dot(offset, offset) - 1, cuts);
    addRoots(glm::dot(sweep, sweep) - glm::dot(run, run),
             glm::dot(aside, sweep) - glm::dot(start, run),
             glm::dot(aside, aside) - glm::dot(start, start), cuts);
  }
  std::ranges::sort(cuts);
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    const glm::dvec3 middle = glm::mix(from, to, (cuts[i - 1] + cuts[i]) / 2) - eye_;
    if (std::ranges::none_of(obstacles_, [&](const Obstacle& obstacle) {
          return obstacle.hides(obstacle.fromEcef * middle);
        }))
      lines_.add(glm::mix(from, to, cuts[i - 1]), glm::mix(from, to, cuts[i]), paint);
  }
  opacities_.resize(lines_.pieces().size(), opacity);
}

void SpaceLines::addArc(const SpaceEllipse& ellipse, double from, double to, const Paint& paint,
                        const std::function<double(double)>& opacityAt) {
  const Ecef first = ellipse.at(from);
  const Ecef last = ellipse.at(to);
  const double middle = (from + to) / 2;
  const double sag = glm::distance(ellipse.at(middle), (first + last) / 2.0);
  if (!lines_.mayShow(first, last, 1.5 * sag)) return;
  const glm::dvec3 run = last - first;
  const double share = std::clamp(glm::dot(eye_ - first, run) / glm::dot(run, run), 0.0, 1.0);
  const double nearest = glm::distance(first + run * share, eye_);
  if (sag <= kStrayPixels * pixelAngle_ * nearest || to - from < kShortestArc) {
    add(first, last, paint, opacityAt(glm::fract(middle / kTurn)));
    return;
  }
  addArc(ellipse, from, middle, paint, opacityAt);
  addArc(ellipse, middle, to, paint, opacityAt);
}

void SpaceLines::add(const SpaceEllipse& ellipse, const Paint& paint,
                     const std::function<double(double)>& opacityAt) {
  // The angles are small round the start, where they must be precise.
  constexpr int kArcs = 48;
  for (int arc = -kArcs / 2; arc < kArcs / 2; ++arc)
    addArc(ellipse, kTurn * arc / kArcs, kTurn * (arc + 1) / kArcs, paint, opacityAt);
}

std::vector<ScreenLines::Piece> SpaceLines::pieces() const {
  std::vector<ScreenLines::Piece> faded(lines_.pieces().begin(), lines_.pieces().end());
  for (std::size_t i = 0; i < faded.size(); ++i) {
    auto stroke = std::bit_cast<Rgba>(faded[i].paint.x);
    stroke.a = static_cast<std::uint8_t>(std::lround(255 * opacities_[i]));
    faded[i].paint.x = std::bit_cast<std::uint32_t>(stroke);
  }
  return faded;
}

}  // namespace tellurion
