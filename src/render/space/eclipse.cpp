#include "render/space/eclipse.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "render/space/disc_overlap.h"

namespace tellurion {
namespace {

// A shadow that takes less of the light than this does not show.
constexpr double kFaintestShadow = 0.004;

double outlineOf(const SpaceView& space, const SeenBody& seen, const glm::dvec3& toStar,
                 const glm::dvec3& aside) {
  const glm::dvec3 pole = space.ecefFromBody(seen)[2];
  const glm::dvec3 stretch = pole * (1 / (1 - seen.body->ellipsoid.flattening) - 1);
  const auto stretched = [&](const glm::dvec3& v) { return v + stretch * glm::dot(v, pole); };
  const double missed =
      glm::length(glm::cross(stretched(aside), glm::normalize(stretched(toStar))));
  return seen.radius() * (missed > 0 ? glm::length(aside) / missed : 1);
}

}  // namespace

std::vector<Occluder> occludersOf(const SpaceView& space, const SeenBody& seen,
                                  double reachMetres) {
  std::vector<std::pair<double, Occluder>> found;
  if (seen.isStar()) return {};
  const double starMetres = glm::distance(seen.star->centre, seen.centre);
  const glm::dvec3 toStar = (seen.star->centre - seen.centre) / starMetres;
  for (const SeenBody* other : space.familyOf(seen)) {
    const glm::dvec3 offset = other->centre - seen.centre;
    const double ahead = glm::dot(offset, toStar);
    const glm::dvec3 aside = offset - toStar * ahead;
    const double spread = ahead * seen.star->radius() / starMetres;
    if (ahead <= 0 || glm::length(aside) > reachMetres + other->radius() + 1.1 * spread) continue;
    const double depth = std::pow(other->radius() / spread, 2);
    if (depth < kFaintestShadow) continue;
    found.push_back({depth,
                     {other->centre, outlineOf(space, *other, toStar, aside),
                      other->body->atmosphere.has_value()}});
  }
  std::ranges::sort(found, std::greater(), &std::pair<double, Occluder>::first);
  std::vector<Occluder> occluders;
  occluders.reserve(found.size());
  for (const auto& entry : found) occluders.push_back(entry.second);
  return occluders;
}

double starShowingAt(const Ecef& point, const SeenBody& star, const Occluder& occluder) {
  const glm::dvec3 toStar = star.centre - point;
  const glm::dvec3 toOther = occluder.centre - point;
  const auto angleOf = [](double radius, const glm::dvec3& to) {
    return static_cast<float>(std::asin(std::min(radius / glm::length(to), 1.0)));
  };
  return glsl::discShowing(angleOf(star.radius(), toStar), angleOf(occluder.radius, toOther),
                           static_cast<float>(std::atan2(glm::length(glm::cross(toStar, toOther)),
                                                         glm::dot(toStar, toOther))));
}

double sunlitShareOf(const SpaceView& space, const SeenBody& seen) {
  constexpr int kPoints = 32;
  constexpr double kGoldenAngle = 2.399963;
  double share = 1;
  for (const Occluder& occluder : occludersOf(space, seen, seen.radius())) {
    const glm::dvec3 axis = glm::normalize(seen.star->centre - seen.centre);
    const glm::dvec3 across = glm::normalize(glm::cross(axis, {axis.z, axis.x, -axis.y}));
    double sum = 0;
    for (int i = 0; i < kPoints; ++i) {
      const glm::dvec3 outward = across * std::cos(i * kGoldenAngle) +
                                 glm::cross(axis, across) * std::sin(i * kGoldenAngle);
      sum += starShowingAt(seen.centre + outward * seen.radius() * std::sqrt((i + 0.5) / kPoints),
                           *seen.star, occluder);
    }
    share *= std::max(sum / kPoints, occluder.refracts ? kRefractedLight.g : 1e-9);
  }
  return share;
}

}  // namespace tellurion
