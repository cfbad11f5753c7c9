#include "engine/space_source.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <map>
#include <numbers>

#include "geo/tiling.h"
#include "scene/animation.h"
#include "scene/environment.h"
#include "scene/motion.h"
#include "worlds/procedural_ground.h"

namespace tellurion {
namespace {

// Under this the Earth's plain sky hides all else.
constexpr double kLowestSpaceMetres = 40e3;

bool needsSpace(const Body& body, const View& view, const Picture& picture) {
  if (view.orthographic || picture.light == Light::kFlat) return false;
  if (picture.light == Light::kSun || !body.isEarth()) return true;
  const scene::Space settings = spaceSettingsOf(picture);
  return !picture.background &&
         (settings.orbits == true || settings.labels == true || settings.eclipticGrid ||
          body.ellipsoid.toGeodetic(view.eye).height.metres > kLowestSpaceMetres);
}

Rgba colourIn(const ImageryTile& tile, glm::dvec2 uv) {
  const glm::dvec2 texel = uv * double{kTileSize} + (kTileBorder - 0.5);
  const glm::ivec2 first(texel);
  const glm::dvec2 share = texel - glm::dvec2(first);
  const auto at = [&](int x, int y) {
    const Rgba colour = tile.colours.at(first.x + x, first.y + y);
    return glm::dvec3(colour.r, colour.g, colour.b);
  };
  const glm::u8vec3 mixed(glm::mix(glm::mix(at(0, 0), at(1, 0), share.x),
                                   glm::mix(at(0, 1), at(1, 1), share.x), share.y) +
                          0.5);
  return {mixed.r, mixed.g, mixed.b, 255};
}

}  // namespace

Image pictureOfWhole(const TileProvider& ground, std::uint32_t level) {
  Image picture(kTileSize << level, kTileSize << level >> 1);
  std::map<TileKey, std::shared_ptr<const ImageryTile>> tiles;
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const LatLon place =
          latLon(90 - 180 * (y + 0.5) / picture.height, 360 * (x + 0.5) / picture.width - 180);
      const TileKey key = tileAt(place, faceAt(place) == Face::kMercator ? level : 0);
      auto& tile = tiles[key];
      if (!tile) tile = ground.imagery(key, Fidelity::kDraft, {});
      picture.at(x, y) = colourIn(*tile, uvInTile(key, place));
    }
  }
  return picture;
}

Result<std::shared_ptr<const SpaceView>> spaceViewFor(const World& world, const View& view,
                                                      const Picture& picture,
                                                      std::shared_ptr<const SpaceView> last) {
  if (!needsSpace(world.body, view, picture)) return nullptr;
  auto system = systemOf(world);
  if (!system) return failure(system);
  const astro::Utc time = skyTimeOf(picture);
  if (last && last->system == *system && last->home->body->name == world.body.name &&
      last->eye == view.eye && last->time == time)
    return last;
  auto space = std::make_shared<SpaceView>(std::move(*system), world.body.name, view.eye, time);
  space->maps = [world](const astro::CelestialBody& body) {
    if (body.seed) return worlds::mapOf(body, 1024);
    const auto on = worldOn(world, body.name);
    return on ? pictureOfWhole(*on->layers, body.name == kEarth ? 2 : 0) : Image();
  };
  return space;
}

Result<> putInMorning(const World& world, LatLon place, scene::Scene& scene) {
  constexpr double kWellUp = 0.3;
  constexpr double kBeforeNoon = 0.7;  // Radians.
  constexpr scene::Seconds kStep(600);
  scene::Settings& settings = scene.settings;
  scene::Environment environment =
      settings.environment ? *settings.environment : scene::Environment();
  if (environment.skyShift != scene::Seconds(0) ||
      scene::findChannel(settings.animation, "sky_shift_s"))
    return {};
  const auto system = systemOf(world);
  if (!system) return failure(system);
  const auto sunAfter = [&](scene::Seconds later) {
    const SpaceView space(*system, world.body.name, world.body.ellipsoid.toEcef({place}),
                          scene::openingTime(scene) + later);
    return space.towards(*space.home->star);
  };
  const auto turnBetween = [](const glm::dvec3& from, const glm::dvec3& to) {
    return std::atan2(glm::cross(from, to).z, glm::dot(glm::dvec2(from), glm::dvec2(to)));
  };
  const glm::dvec3 toSun = sunAfter({});
  const double turn = turnBetween(toSun, sunAfter(kStep));
  if (glm::dot(toSun, upAt(place)) > kWellUp || std::abs(turn) < 1e-6) return {};
  const double ahead = std::copysign(1.0, turn) * turnBetween(toSun, upAt(place)) - kBeforeNoon;
  environment.skyShift = kStep * glm::mod(ahead, 2 * std::numbers::pi) / std::abs(turn);
  settings.environment = environment;
  return {};
}

Result<Camera> turnedTowards(const World& world, Camera camera, std::string_view body,
                             const Picture& picture) {
  const auto system = systemOf(world);
  if (!system) return failure(system);
  const auto target = (*system)->find(body);
  if (!target) return failure(target);
  const auto home = (*system)->find(camera.body.empty() ? world.body.name : camera.body);
  if (!home) return failure(home);
  const SpaceView space(*system, (*home)->name, (*home)->ellipsoid.toEcef(camera.position),
                        skyTimeOf(picture));
  const glm::dvec3 local =
      space.towards(*space.find((*target)->name)) * ecefFromLocal(camera.position.place);
  camera.heading = Degrees::fromRadians(std::atan2(local.x, local.y));
  camera.pitch = Degrees::fromRadians(std::atan2(local.z, std::hypot(local.x, local.y)));
  return camera;
}

}  // namespace tellurion
