#include "engine/viewed_place.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/drawn_ground.h"
#include "geo/geodesic.h"

namespace tellurion {

LatLon viewedPlace(const Camera& camera, const Ellipsoid& ellipsoid) {
  constexpr double kAheadMetres = 10'000, kLevelDegrees = 80;
  const LatLon below = camera.position.place;
  if (camera.projection == Projection::kMap) return below;
  // On a sphere, by the law of sines in the triangle of the centre, the camera and the place.
  const double radius = ellipsoid.equatorialRadius;
  const double height = std::max(camera.position.height.metres, 0.0);
  const Degrees fromNadir(90 + camera.pitch.degrees);
  const double sine = std::sin(fromNadir.radians()) * (radius + height) / radius;
  const bool meets = fromNadir.degrees < kLevelDegrees && sine < 1;
  const double metres = meets ? radius * (std::asin(sine) - fromNadir.radians()) : kAheadMetres;
  return destination(below, {metres, camera.heading}, ellipsoid);
}

scene::Relief reliefInView(const World& world, const Camera& camera) {
  constexpr int kSamples = 48;
  constexpr double kReachMetres = 12'000;
  constexpr double kGoldenAngle = 360 / (std::numbers::phi * std::numbers::phi);
  const LatLon middle = viewedPlace(camera, world.body.ellipsoid);
  scene::Relief relief{HUGE_VAL, -HUGE_VAL};
  for (int i = 0; i < kSamples; ++i) {
    const double metres = kReachMetres * std::sqrt(static_cast<double>(i) / kSamples);
    const LatLon place =
        destination(middle, {metres, Degrees(i * kGoldenAngle)}, world.body.ellipsoid);
    const auto ground = drawnGround(world, place, /*exaggeration=*/1);
    if (!ground) continue;  // Drawing will report it.
    const double height =
        ground->height.metres - world.body.geoid.toEllipsoid(MslHeight(0), place).metres;
    relief = {std::min(relief.low, height), std::max(relief.high, height)};
  }
  return relief.low <= relief.high ? relief : scene::Relief();
}

}  // namespace tellurion
