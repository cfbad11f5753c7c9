#include "render/space/body_labels.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "render/space/body_maps.h"
#include "render/space/guides.h"
#include "scene/environment.h"

namespace tellurion {
namespace {

using Kind = astro::CelestialBody::Kind;

// In space, or under a clear sky after dusk.
bool namesHelp(const SpaceView& space, const Picture& picture) {
  if (space.aloft() > 0.9) return !isMapOfEarth(space);
  constexpr double kCivilDusk = -0.1;
  if (picture.light != Light::kSun ||
      glm::dot(glm::normalize(space.eye), space.towards(*space.home->star)) > kCivilDusk)
    return false;
  if (!picture.scene) return true;
  const scene::Environment weather = scene::environmentAt(picture.scene->settings, picture.time);
  return weather.clouds.cover < 0.5 && weather.fog.density == 0;
}

double priorityOf(const SeenBody& seen) {
  constexpr std::array kByKind{0.9, 0.78, 0.64, 0.5, 0.36};
  return kByKind[static_cast<std::size_t>(seen.body->kind)] + 0.006 * std::log10(seen.radius());
}

Ecef onTheWayTo(const SpaceView& space, const Ecef& point) {
  // Past any mountain that could stand over the horizon.
  const double beyond = 0.1 * space.home->radius() + 2 * std::max(space.eyeHeight, 0.0);
  return glm::mix(space.eye, point, std::min(beyond / glm::distance(space.eye, point), 1.0));
}

bool isInside(const MarkerView& view, const std::optional<glm::dvec2>& pixel) {
  return pixel && *pixel == glm::clamp(*pixel, glm::dvec2(0), glm::dvec2(view.size));
}

void addBodies(std::vector<SkyLabel>& labels, const MarkerView& view, const Picture& picture,
               const scene::Space& settings) {
  const SpaceView& space = *picture.space;
  const double ratio = picture.pixelRatio;
  const double pixelAngle =
      view.panorama ? 2 * std::numbers::pi / view.size.x : view.view.pixelMetres(1);
  // A long lens shows fainter things.
  const double faintest = 4 + 3 * std::log10(std::max(1.15 / (pixelAngle * view.size.x), 1.0));
  for (const SeenBody& seen : space.bodies) {
    const auto pixel = view.project(seen.centre);
    const double radius = seen.radius() / seen.metres / pixelAngle;
    if (!isInside(view, pixel) || radius > 0.2 * view.size.y) continue;
    double opacity = std::max({1 - glm::smoothstep(faintest, faintest + 1, seen.magnitude),
                               glm::smoothstep(1.0, 2.0, radius),
                               std::min(2 * orbitOpacity(space, view.view, settings, seen), 1.0)});
    if (&seen == space.home) opacity *= space.remoteness();
    if (seen.parent != nullptr) {
      // By its distance and not by where it stands, so that it keeps its name as it passes in
      // front.
      const double apart =
          glm::distance(seen.centre, seen.parent->centre) / seen.metres / pixelAngle;
      opacity *= glm::smoothstep(12.0, 22.0, apart / ratio);
      // A speck is named only when its planet is near.
      if (seen.body->kind == Kind::kMoon && isSlight(seen))
        opacity *= 0.75 * glm::smoothstep(0.15, 0.4, radius / ratio);
    }
    if (opacity < 0.25 || space.isHidden(seen)) continue;
    const bool major = seen.isStar() || seen.body->kind == Kind::kPlanet;
    const double extent = std::max(0.85 * ringsLengthMetres(*seen.body) / seen.radius(), 1.0);
    labels.push_back({seen.body->name, *pixel, radius * extent + (seen.isStar() ? 9 : 4) * ratio,
                      &seen == space.home ? space.eye : onTheWayTo(space, seen.centre),
                      colourOf(seen), major ? 13 : 11, priorityOf(seen), opacity});
  }
}

void addDistances(std::vector<SkyLabel>& labels, const MarkerView& view, const SpaceView& space) {
  for (const GridCircle& drawn : eclipticCircles(space, view.view)) {
    // Between two spokes: the first such place that is in the picture.
    for (int step = 0; step < 12 && drawn.opacity > 0.5; ++step) {
      const Ecef point = drawn.circle.at((step + 0.5) * std::numbers::pi / 6);
      const auto pixel = view.project(point);
      if (!isInside(view, pixel)) continue;
      labels.push_back({fmt::format("{:g} AU", drawn.au), *pixel, 0, onTheWayTo(space, point),
                        kEclipticColour, 11, 0.2, drawn.opacity});
      break;
    }
  }
}

}  // namespace

std::vector<SkyLabel> skyLabelsOf(const MarkerView& view, const Picture& picture) {
  std::vector<SkyLabel> labels;
  if (!picture.space || !hasHeavens(view.view, picture)) return labels;
  const scene::Space settings = spaceSettingsOf(picture);
  if (settings.labels ? *settings.labels : namesHelp(*picture.space, picture))
    addBodies(labels, view, picture, settings);
  if (settings.eclipticGrid) addDistances(labels, view, *picture.space);
  return labels;
}

}  // namespace tellurion
