#include "engine/film/film_set.h"

#include "engine/drawn_ground.h"
#include "scene/motion.h"

namespace tellurion {

Geodetic FilmSet::resolve(const scene::Position& position) const {
  const auto& [place, height] = position;
  if (height.datum == Datum::kGround)
    return {place, EllipsoidHeight(groundAt(place).metres + height.metres * exaggeration)};
  const double sea = body.geoid.toEllipsoid(MslHeight(0), place).metres;
  const double aboveSea = height.datum == Datum::kSeaLevel ? height.metres : height.metres - sea;
  return {place, EllipsoidHeight(sea + aboveSea * exaggeration)};
}

scene::Position FilmSet::positionOf(const scene::Item& item, scene::Time time) const {
  return scene::positionAt(*scene, item, time);
}

FilmSet filmSetOf(const World& world, std::shared_ptr<const scene::Scene> scene,
                  double exaggeration) {
  const auto groundAt = [world, exaggeration](LatLon place) {
    const auto ground = drawnGround(world, place, exaggeration);
    return ground ? ground->height : world.body.geoid.toEllipsoid(MslHeight(0), place);
  };
  return {world.body, scene ? std::move(scene) : std::make_shared<const scene::Scene>(),
          exaggeration, groundAt};
}

}  // namespace tellurion
