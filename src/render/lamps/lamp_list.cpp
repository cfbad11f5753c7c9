#include "render/lamps/lamp_list.h"

#include <glm/geometric.hpp>

#include <algorithm>

#include "scene/stage.h"

namespace tellurion {
namespace {

using Kind = scene::Lamp::Kind;

constexpr double kLeastRangeMetres = 1e-3;

bool shines(const scene::PlacedNode& node, const scene::Lamp& lamp) {
  const Rgba colour = lamp.colour;
  return node.shown && lamp.intensity > 0 && colour.a > 0 && colour.r + colour.g + colour.b > 0 &&
         (lamp.kind == Kind::kDirectional || lamp.rangeMetres > kLeastRangeMetres) &&
         (lamp.kind != Kind::kSpot || lamp.outer.radians() > 0);
}

// The smallest sphere round a sector of a sphere.
LampReach reachOfSpot(const glm::dvec3& apex, const glm::dvec3& axis, double range, double cosine) {
  const bool wide = cosine * cosine < 0.5;
  const double along = wide ? range * cosine : range / (2 * cosine);
  return {apex + axis * along,
          static_cast<float>(wide ? range * std::sqrt(1 - cosine * cosine) : along)};
}

// The tangents of the angles between which a circle lies.
glm::vec2 spanOf(float aside, float depth, float radius) {
  constexpr float kEndless = 1e6F;
  if (depth <= radius) {
    return {aside > radius ? (aside - radius) / (depth + radius) : -kEndless,
            aside < -radius ? (aside + radius) / (depth + radius) : kEndless};
  }
  const float clear = (depth - radius) * (depth + radius);
  const float half = radius * std::sqrt(aside * aside + clear);
  return glm::vec2(aside * depth - half, aside * depth + half) / clear;
}

}  // namespace

glm::vec4 imageOf(const LampReach& seen) {
  const glm::vec2 x = spanOf(seen.centre.x, seen.centre.z, seen.radius);
  const glm::vec2 y = spanOf(seen.centre.y, seen.centre.z, seen.radius);
  return {x[0], y[0], x[1], y[1]};
}

void LampList::gather(const scene::Stage* stage, const Ecef& eye) {
  sources.clear();
  lamps.clear();
  reaches.clear();
  shadowed.clear();
  directional = 0;
  hasSpots = false;
  if (stage == nullptr) return;
  for (const std::uint32_t index : stage->lamps) {
    const scene::PlacedNode& node = stage->nodes[index];
    const scene::Lamp& lamp = *node.node().lamp;
    const double length = glm::length(node.ecefFromNode[1]);
    if (!shines(node, lamp) || !(length > 0)) continue;
    const LampSource source{&lamp, index, node.origin(), node.ecefFromNode[1] / length};
    sources.insert(
        lamp.kind == Kind::kDirectional ? sources.begin() + directional++ : sources.end(), source);
  }
  for (const LampSource& source : sources) add(source, eye);
  std::ranges::sort(shadowed, {},
                    [&](std::uint32_t number) { return std::pair(-importanceOf(number), number); });
  for (std::int32_t place = 0; const std::uint32_t number : shadowed)
    lamps[number].shadow = place++;
}

float LampList::importanceOf(std::uint32_t number) const {
  const LampReach& reach = reaches[number];
  return number < directional ? 1 : reach.radius / (reach.radius + glm::length(reach.centre));
}

void LampList::add(const LampSource& source, const Ecef& eye) {
  const scene::Lamp& lamp = *source.lamp;
  const glm::vec3 colour = glm::vec3(lamp.colour.r, lamp.colour.g, lamp.colour.b) / 255.0F;
  const glm::dvec3 fromEye = source.origin - eye;
  const double range = lamp.rangeMetres;
  ShaderLamp made{fromEye, 0,
                  colour * colour * static_cast<float>(lamp.intensity * lamp.colour.a / 255)};
  LampReach reach{fromEye, static_cast<float>(range)};
  if (lamp.kind == Kind::kDirectional) {
    made.fromEye = -source.axis;
  } else {
    made.perSquareRange = static_cast<float>(1 / (range * range));
  }
  if (lamp.kind == Kind::kSpot) {
    // As glTF's KHR_lights_punctual has it. An edge is never sharper than floats can draw.
    const double outer = std::cos(lamp.outer.radians());
    const double scale =
        1 / std::max(std::cos(lamp.inner.radians()) - outer, 0.02 * (1 - outer) + 1e-6);
    made.cone = source.axis * scale;
    made.coneOffset = static_cast<float>(-outer * scale);
    reach = reachOfSpot(fromEye, source.axis, range, outer);
    hasSpots = true;
  }
  if (lamp.shadows) shadowed.push_back(static_cast<std::uint32_t>(lamps.size()));
  lamps.push_back(made);
  reaches.push_back(reach);
}

void LampList::expose(double exposure) {
  for (ShaderLamp& lamp : lamps) lamp.light *= static_cast<float>(exposure);
}

// Each lamp is taken to make a pool of light at a distance that suits its range. The eye adapts to
// the pools' illuminance as far as they surround it, and to a little more where they overlap.
double LampList::adaptedLux() const {
  double everywhere = 0, cover = 0, coveredLux = 0;
  for (std::size_t number = 0; number < lamps.size(); ++number) {
    const scene::Lamp& lamp = *sources[number].lamp;
    const double intensity = luminanceOf(lamps[number].light);
    if (lamp.kind == Kind::kDirectional) {
      everywhere += 0.7 * intensity;
      continue;
    }
    const bool spot = lamp.kind == Kind::kSpot;
    const double metres = std::clamp(lamp.rangeMetres / 4, 0.5, spot ? 80.0 : 15.0);
    const double radius = 2.4 * metres * (spot ? std::sin(lamp.outer.radians()) : 1);
    const glm::dvec3 pool =
        glm::dvec3(lamps[number].fromEye) + sources[number].axis * (spot ? metres : 0);
    const double lux = intensity / (metres * metres);
    // A lamp that fades out stops counting before it is off.
    const double share = radius * radius / (radius * radius + glm::dot(pool, pool));
    cover += share * lux / (lux + 0.5);
    coveredLux += share * lux;
  }
  // People look at what is lit, so a small patch counts for more than its size.
  constexpr double kNoticedCover = 0.03;
  return everywhere + coveredLux / (std::sqrt(kNoticedCover + cover) * std::pow(1 + cover, 0.2));
}

}  // namespace tellurion
