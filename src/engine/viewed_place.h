// The place that a view is of, for its time of day and its weather.
#pragma once

#include "engine/world.h"
#include "scene/weather.h"
#include "terrain/camera.h"

namespace tellurion {

// Where the camera's axis meets sea level, or for a level view a little way ahead of the camera.
LatLon viewedPlace(const Camera& camera, const Ellipsoid& ellipsoid);

// Sampled over some tens of kilometres. It may read from the disk.
scene::Relief reliefInView(const World& world, const Camera& camera);

}  // namespace tellurion
