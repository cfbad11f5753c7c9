#include "render/space/space_view.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cassert>
#include <cmath>

#include "astro/brightness.h"
#include "render/space/eclipse.h"
#include "scene/environment.h"

namespace tellurion {
namespace {

using astro::kLightMetresPerSecond;

constexpr double kSunLux = 128'000;  // At 1 au.

// Where a moon was some seconds before, taking its orbit for a circle: light from Jupiter takes as
// long as Io does to go round by 6°.
astro::State<astro::Icrf> rewound(const astro::State<astro::Icrf>& state, double seconds) {
  const glm::dvec3 position = state.position.xyz;
  const glm::dvec3 velocity = state.velocity.xyz;
  const double rate = glm::length(velocity) / glm::length(position);
  if (!(rate > 0)) return state;
  const double sine = std::sin(rate * seconds);
  const double cosine = std::cos(rate * seconds);
  return {{position * cosine - velocity * (sine / rate)},
          {velocity * cosine + position * (sine * rate)}};
}

double sphereMissedBy(const SeenBody& seen, const Ray& ray) {
  const glm::dvec3 offset = seen.centre - ray.origin;
  return glm::dot(offset, ray.direction) > 0
             ? glm::length(glm::cross(offset, ray.direction)) - seen.radius()
             : glm::length(offset) - seen.radius();
}

bool strikes(const SpaceView& space, const SeenBody& seen, const glm::dvec3& direction) {
  if (sphereMissedBy(seen, {space.eye, direction}) > 0) return false;
  const glm::dmat3 axes = space.ecefFromBody(seen);
  const glm::dvec3 stretch(1, 1, 1 / (1 - seen.body->ellipsoid.flattening));
  const glm::dvec3 offset = (seen.centre - space.eye) * axes * stretch;
  const glm::dvec3 ray = glm::normalize(direction * axes * stretch);
  return glm::dot(offset, ray) > 0 && glm::length(glm::cross(offset, ray)) < seen.radius();
}

}  // namespace

double SeenBody::lux() const {
  return kSunLux * std::pow(10, -0.4 * (magnitude - astro::kSunMagnitude));
}

double SeenBody::luxAt(const Ecef& point) const {
  return kSunLux * body->solarLuminosities *
         std::pow(astro::kAuMetres / std::max(glm::distance(centre, point), radius()), 2);
}

SpaceView::SpaceView(std::shared_ptr<const astro::SolarSystem> bodiesOf, std::string_view homeName,
                     const Ecef& from, astro::Utc when)
    : system(std::move(bodiesOf)), eye(from), time(when) {
  for (const astro::CelestialBody& body : system->bodies()) bodies.push_back({&body});
  home = find(homeName);
  assert(home != nullptr);
  eyeHeight = home->body->ellipsoid.toGeodetic(eye).height.metres;
  ecefFromIcrf = system->orientationOf(*home->body, time).inverse().matrix;

  // Going back along the motion relative to the eye gives the aberration too, to first order.
  const auto states = system->statesFrom(*home->body, astro::ttOf(time));
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    SeenBody& seen = bodies[i];
    seen.star = &bodies[system->indexOf(system->starOf(*seen.body))];
    const double seconds =
        glm::distance(ecefFromIcrf * states[i].position.xyz, eye) / kLightMetresPerSecond;
    astro::Vector<astro::Icrf> position = states[i].position - states[i].velocity * seconds;
    if (const astro::CelestialBody* parent = system->parentOf(*seen.body)) {
      const std::size_t index = system->indexOf(*parent);
      const auto orbiting = rewound(states[i] - states[index], seconds);
      position = states[index].position - states[index].velocity * seconds + orbiting.position;
      seen.parent = &bodies[index];
      seen.velocity = ecefFromIcrf * orbiting.velocity.xyz;
    }
    seen.centre = ecefFromIcrf * position.xyz;
  }
  const Ecef origin = home->centre;
  for (SeenBody& seen : bodies) {
    seen.centre -= origin;
    seen.metres = std::max(glm::distance(seen.centre, eye), 1.0);
  }
  for (SeenBody& seen : bodies) {
    seen.sunlit = sunlitShareOf(*this, seen);
    seen.magnitude = astro::apparentMagnitude(*seen.body, *seen.star->body,
                                              {(seen.star->centre - seen.centre) * ecefFromIcrf},
                                              {(eye - seen.centre) * ecefFromIcrf}) -
                     2.5 * std::log10(seen.sunlit);
  }
}

const SeenBody* SpaceView::find(std::string_view name) const {
  const auto found =
      std::ranges::find_if(bodies, [&](const SeenBody& seen) { return seen.body->name == name; });
  return found == bodies.end() ? nullptr : &*found;
}

glm::dmat3 SpaceView::ecefFromBody(const SeenBody& seen) const {
  if (&seen == home) return glm::dmat3(1);
  const astro::Utc::duration delay(seen.metres / kLightMetresPerSecond);
  return ecefFromIcrf * system->orientationOf(*seen.body, time - delay).matrix;
}

glm::dvec3 SpaceView::towards(const SeenBody& seen) const {
  return (seen.centre - eye) / seen.metres;
}

std::vector<const SeenBody*> SpaceView::familyOf(const SeenBody& seen) const {
  std::vector<const SeenBody*> family;
  if (seen.isStar()) return family;
  const SeenBody* planet = seen.parent != nullptr && !seen.parent->isStar() ? seen.parent : &seen;
  for (const SeenBody& other : bodies) {
    if (&other != &seen && (&other == planet || other.parent == planet || other.parent == &seen))
      family.push_back(&other);
  }
  return family;
}

bool SpaceView::isHidden(const SeenBody& seen) const {
  const glm::dvec3 direction = towards(seen);
  return std::ranges::any_of(bodies, [&](const SeenBody& other) {
    return other.metres < seen.metres && strikes(*this, other, direction);
  });
}

std::vector<BodyOnScreen> SpaceView::onScreen(const View& view) const {
  std::vector<BodyOnScreen> shown;
  for (const SeenBody& seen : bodies) {
    const auto pixel = view.project(seen.centre);
    const double radius = radiusInPixels(seen, view);
    if (pixel &&
        glm::distance(*pixel, glm::clamp(*pixel, glm::dvec2(0), glm::dvec2(view.size))) <= radius &&
        !isHidden(seen))
      shown.push_back({&seen, *pixel, radius});
  }
  return shown;
}

const SeenBody* SpaceView::bodyAt(const View& view, glm::dvec2 pixel, double slackPixels) const {
  const Ray ray = view.rayThrough(pixel);
  const SeenBody* struck = nullptr;
  for (const SeenBody& seen : bodies) {
    if ((struck == nullptr || seen.metres < struck->metres) && strikes(*this, seen, ray.direction))
      struck = &seen;
  }
  const SeenBody* near = nullptr;
  for (const auto& [seen, centre, radius] : onScreen(view)) {
    if (radius < slackPixels && glm::distance(centre, pixel) <= slackPixels &&
        (near == nullptr || seen->radius() > near->radius()))
      near = seen;
  }
  return near != nullptr ? near : struck;
}

double SpaceView::aloft() const {
  const std::optional<Atmosphere>& air = home->body->atmosphere;
  return air ? glm::smoothstep(0.4, 1.5, eyeHeight / air->topMetres) : 1;
}

double SpaceView::remoteness() const {
  return glm::smoothstep(20.0, 40.0, home->metres / home->radius());
}

double SpaceView::globeShare(const View& view) const {
  if (home->isStar()) return 1;
  if (!home->body->solid) return glm::smoothstep(0.1, 0.3, eyeHeight / home->radius());
  // Through a long lens the terrain has more to show than a map.
  return remoteness() *
         (1 - glm::smoothstep(60.0, 120.0, radiusInPixels(*home, view) / pictureScale(view)));
}

double pictureScale(const View& view) {
  const glm::ivec2 size = view.partOf ? view.partOf->size : view.size;
  return std::max(size.x, size.y) / 1280.0;
}

double radiusInPixels(const SeenBody& seen, const View& view) {
  return std::tan(std::asin(std::min(seen.radius() / seen.metres, 0.9999))) / view.pixelMetres(1);
}

bool hasHeavens(const View& view, const Picture& picture) {
  return !view.orthographic && picture.light != Light::kFlat && !picture.background;
}

double globeShareIn(const View& view, const Picture& picture) {
  return picture.space && hasHeavens(view, picture) ? picture.space->globeShare(view) : 0;
}

scene::Space spaceSettingsOf(const Picture& picture) {
  return picture.scene && picture.scene->settings.space ? *picture.scene->settings.space
                                                        : scene::Space();
}

astro::Utc skyTimeOf(const Picture& picture) {
  if (!picture.scene) return picture.time;
  return picture.time + scene::environmentAt(picture.scene->settings, picture.time).skyShift;
}

}  // namespace tellurion
