#include "live/interest/sight.h"

#include <glm/geometric.hpp>

#include "base/text.h"
#include "scene/validity.h"

namespace tellurion::live {
namespace {

constexpr int kMaxSide = 65'000;
constexpr double kFinestMetres = 0.01;
constexpr double kGeoidMetres = 110;  // The sea is never further from the ellipsoid.
// The line from the centre, which stands in for the vertical, leans by up to the flattening.
constexpr double kLean = 0.004;

double halfWidthOf(const Camera& camera) {
  return std::tan(camera.fov.radians() / 2);
}

double aspectOf(const Sight& sight) {
  return double(sight.size.y) / sight.size.x;
}

}  // namespace

void Sight::write(WireWriter& out) const {
  out.count(size.x).count(size.y).single(lowestGroundMetres).single(highestGroundMetres);
  out.fixed(bodies, 1).fixed(camera.has_value(), 1);
  if (!camera) return;
  const Geodetic& at = camera->position;
  out.real(at.place.lat.degrees).real(at.place.lon.degrees).real(at.height.metres);
  for (const Degrees angle : {camera->heading, camera->pitch, camera->roll, camera->fov})
    out.real(angle.degrees);
  out.fixed(camera->projection == Projection::kMap, 1).text(camera->body);
}

Sight Sight::read(WireReader& in) {
  const auto side = [&] { return int(std::clamp<std::uint64_t>(in.count(), 1, kMaxSide)); };
  Sight sight{.size = {side(), side()}};
  sight.lowestGroundMetres = in.single();
  sight.highestGroundMetres = std::max(sight.lowestGroundMetres, in.single());
  sight.bodies = in.fixed(1) != 0;
  if (in.fixed(1) == 0) return sight;
  sight.camera = Camera{{{Latitude(in.real()), Longitude(in.real())}, EllipsoidHeight(in.real())},
                        Degrees(in.real()),
                        Degrees(in.real()),
                        Degrees(in.real()),
                        Degrees(in.real()),
                        in.fixed(1) != 0 ? Projection::kMap : Projection::kPerspective,
                        std::string(in.text().substr(0, 200))};
  in.expect(!scene::faultOf(*sight.camera));
  return sight;
}

double Sight::pixelRadians() const {
  const double half = halfWidthOf(*camera);
  return 2 * half / size.x / (1 + half * half * (1 + std::pow(aspectOf(*this), 2)));
}

Scope::Scope(const Sight& sight, const scene::Home& home, double margin)
    : kind_(Kind::kEverything),
      lowest_(sight.lowestGroundMetres),
      highest_(sight.highestGroundMetres),
      coreRadius_(std::max(0.0, home.ellipsoid.equatorialRadius + std::min(lowest_, 0.0) - 1000)),
      stretch_(1 / (1 - home.ellipsoid.flattening)) {
  if (!sight.camera) return;
  const Camera& camera = *sight.camera;
  const double half = halfWidthOf(camera);
  if (!camera.body.empty() && lowerCase(camera.body) != lowerCase(home.name)) {
    kind_ = Kind::kNothing;
  } else if (camera.projection == Projection::kMap) {
    kind_ = Kind::kMap;
    eye_ = home.ellipsoid.toEcef({camera.position.place});
    // Mercator's scale changes across the picture, by less than this until it shows a continent.
    const double halfMetres = half * std::abs(camera.position.height.metres);
    reach_ = 1.3 * halfMetres * std::hypot(1, aspectOf(sight)) * (1 + 2 * margin);
    if (reach_ > glm::length(eye_) * std::cos(camera.position.place.lat.radians()) / 3)
      reach_ = HUGE_VAL;
    pixel_ = (std::isinf(reach_) ? 0.3 : 0.7) * 2 * halfMetres / sight.size.x;
  } else {
    kind_ = Kind::kPerspective;
    eye_ = home.ellipsoid.toEcef(camera.position);
    pixel_ = sight.pixelRadians();
    const glm::dmat3 axes = ecefFromView(camera);
    for (int side = 0; side < 4; ++side) {
      const double slope = half * (1 + 2 * margin) * (side < 2 ? 1 : aspectOf(sight));
      inward_[side] =
          glm::normalize(axes[2] * slope + axes[side / 2] * (side % 2 == 0 ? 1.0 : -1.0));
    }
    const glm::dvec3 round = eye_ * glm::dvec3(1, 1, stretch_);
    const double squared = glm::dot(round, round) - coreRadius_ * coreRadius_;
    reach_ = squared > 0 ? std::sqrt(squared) : HUGE_VAL;
  }
}

std::pair<glm::dvec3, glm::dvec3> Scope::endsOf(const Extent& extent) const {
  const glm::dvec3 from = extent.centre - eye_;
  if (extent.datum == Datum::kEllipsoid) return {from, from};
  const glm::dvec3 up = extent.centre / (glm::length(extent.centre) + 1);
  if (extent.datum == Datum::kSeaLevel) return {from - up * kGeoidMetres, from + up * kGeoidMetres};
  // An index's node is given as on the ground, whatever it holds, so this takes in the others.
  return {from + up * std::min(lowest_, -kGeoidMetres),
          from + up * std::max(highest_, kGeoidMetres)};
}

bool Scope::sees(const Extent& extent) const {
  if (kind_ == Kind::kNothing || kind_ == Kind::kEverything) return kind_ == Kind::kEverything;
  const double out = glm::length(extent.centre);
  if (extent.radius >= out / 2) return true;
  if (kind_ == Kind::kMap) {
    const double toSurface = glm::length(eye_) / out;
    const double aloft = std::abs(out - glm::length(eye_)) + extent.radius;
    return glm::distance(extent.centre * toSurface, eye_) <=
           reach_ + 1.2 * extent.radius * toSurface + kLean * aloft;
  }
  const auto [low, high] = endsOf(extent);
  const double slack = glm::distance(low, high) * (kLean + 2 * extent.radius / out);
  const double radius = extent.radius + slack;
  for (const glm::dvec3& inward : inward_) {
    if (std::max(glm::dot(inward, low), glm::dot(inward, high)) < -radius) return false;
  }
  const glm::dvec3 stretched(1, 1, stretch_);
  const double top = glm::length((high + eye_) * stretched) + radius * stretch_;
  const double beyond = std::sqrt(std::max(0.0, top * top - coreRadius_ * coreRadius_));
  return glm::length(high * stretched) - radius * stretch_ <= reach_ + beyond;
}

double Scope::pixelMetres(const Extent& extent) const {
  if (kind_ != Kind::kPerspective) return std::max(pixel_, kFinestMetres);
  const auto [low, high] = endsOf(extent);
  const glm::dvec3 along = high - low;
  const double share =
      std::clamp(-glm::dot(low, along) / (glm::dot(along, along) + 1e-9), 0.0, 1.0);
  return std::max(pixel_ * (glm::length(low + along * share) - extent.radius), kFinestMetres);
}

}  // namespace tellurion::live
