#pragma once

#include <span>
#include <stop_token>

#include "places/gazetteer.h"

namespace tellurion {

// Maps do not say what region a place is in. This gives those without one the town that they are
// nearest to for its size, if any is within 20 km: "near Innsbruck, Tyrol, Austria".
void nameNearbyTowns(std::span<Place> places, const Gazetteer& towns,
                     const std::stop_token& stop = {});

}  // namespace tellurion
