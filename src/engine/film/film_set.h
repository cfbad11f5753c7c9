#pragma once

#include <functional>

#include "scene/scene.h"
#include "terrain/body.h"

namespace tellurion {

struct World;
namespace astro {
class SolarSystem;
}
namespace assets {
struct Model;
}

// All that a film's camera knows of what it films.
struct FilmSet {
  Body body;
  std::shared_ptr<const scene::Scene> scene;  // Never null.
  double exaggeration = 1;
  std::function<EllipsoidHeight(LatLon)> groundAt;  // As drawn.
  // For the sockets of nodes, as StageSources::model. May be null.
  std::function<std::shared_ptr<const assets::Model>(const std::string& file)> model;
  // For keys on other bodies. Null stands for the built-in one.
  std::shared_ptr<const astro::SolarSystem> system;

  // Where it is drawn.
  Geodetic resolve(const scene::Position& position) const;
  // By its keyframes and its node, if it has them. It is one of the scene's.
  scene::Position positionOf(const scene::Item& item, scene::Time time) const;
};

// Its ground is read from the inputs' own cells, which may take time. Where they are damaged it is
// at sea level; drawing reports the damage. `scene` may be null.
FilmSet filmSetOf(const World& world, std::shared_ptr<const scene::Scene> scene,
                  double exaggeration);

}  // namespace tellurion
