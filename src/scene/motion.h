// Where things are at a time.
#pragma once

#include "scene/scene.h"

namespace tellurion::scene {

// By its own `visible` and `shownDuring`.
bool isShown(const Item& item, Time time);

// Whether positionAt depends on the time.
bool moves(const Scene& scene, const Item& item);

// Of an entity, of a ring's centre, or of a drawing's label. Before and after its track an entity
// waits at the ends. A clamped item is on the ground.
Position positionAt(const Scene& scene, const Item& item, Time time);

// The part of a track that is drawn at a time, ending at the entity.
std::vector<Path> trailAt(const Track& track, Time time, const Ellipsoid& on = kWgs84);

// Around the tracks and timed items. Nothing if there are none.
std::optional<Period> periodOf(const Scene& scene);

// Settings::time, or else the end of the tracks, so that they show whole, or else the epoch.
Time openingTime(const Scene& scene);

}  // namespace tellurion::scene
