#include "render/space/heavens_look.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "render/night/night_params.h"
#include "render/sun/daylight.h"

namespace tellurion {
namespace {

// How far an eye has adapted to the dark: 1 under a moonless sky. In space it stays high, so that
// stars show beside a sunlit body, as no camera would have them.
constexpr double kVisionInSpace = 0.3;

double nightVision(const Daylight& light) {
  constexpr double kDarkLux = 4 * kNightLux;
  return std::max(std::pow(std::min(kDarkLux / light.adaptedLux, 1.0), 0.62),
                  kVisionInSpace * light.space->aloft());
}

// A view of under 2° is through a telescope, which shows a planet's moons even by moonlight.
double telescopeGain(const View& view) {
  return std::clamp(3e-5 / (view.pixelMetres(1) * pictureScale(view)), 1.0, 8.0);
}

}  // namespace

HeavensLook::HeavensLook(const View& view, const SpaceView& bodies, double vision)
    : space(bodies),
      toHomeLight(glm::normalize(space.home->star->centre + glm::dvec3(0, 0, 1e-3))),
      scale(pictureScale(view)),
      zoom(std::clamp(0.9e-3 / (view.pixelMetres(1) * scale), 1.0, 6.0)),
      // A star covers the same share of a picture of any size.
      starlight(55 * vision * zoom * telescopeGain(view) * scale * scale),
      starPixels(std::max(0.6, 0.45 * scale)),
      milkyWay(0.4 * vision * vision) {}

HeavensLook::HeavensLook(const View& view, const Daylight& light)
    : HeavensLook(view, *light.space, nightVision(light)) {
  sunlit = true;
  exposure = light.exposure;
}

HeavensLook::HeavensLook(const View& view, const SpaceView& bodies, const glm::dvec3& toLight)
    : HeavensLook(view, bodies, kVisionInSpace * bodies.aloft()) {
  // The plain light's curve has no toe, and so shows more of what is faint.
  constexpr double kWithoutToe = 0.6;
  opacity = space.aloft();
  starlight *= kWithoutToe;
  milkyWay *= kWithoutToe * kWithoutToe;
  // Behind a globe that is being used as a map, it would only distract.
  if (space.home->body->name == kEarth)
    milkyWay *= glm::smoothstep(6.0, 12.0, space.home->metres / space.home->radius());
  toHomeLight =
      glm::normalize(glm::mix(toLight, toHomeLight, space.remoteness()) + glm::dvec3(0, 0, 1e-9));
}

double HeavensLook::lightOf(double magnitude) const {
  return starlight * std::pow(glsl::kLightPerMagnitude, magnitude);
}

double HeavensLook::limitingMagnitude() const {
  constexpr double kFaintest = 0.004;  // Less light changes no pixel.
  const double peak = starlight / (2 * std::numbers::pi * starPixels * starPixels);
  return std::log(kFaintest / std::max(peak, 1e-30)) / std::log(glsl::kLightPerMagnitude);
}

}  // namespace tellurion
