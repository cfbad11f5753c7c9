// From the lines of a file to those of a scene.
#pragma once

#include <cmath>
#include <functional>

#include "io/exchange/feature.h"

namespace tellurion {

// Stands in Geometry::times for a vertex that has none.
inline constexpr scene::Time kNoTime{scene::Seconds(NAN)};

// Nothing unless the geometry is lines, and most of their times are there and in order. `note`
// hears of times that are dropped or changed.
std::optional<scene::Track> trackOf(const Geometry& geometry,
                                    const std::function<void(const std::string&)>& note);

// A line of one vertex becomes a point.
void dropLoneVertices(scene::Figure& figure);

// Adds vertices where an edge that is straight in degrees strays over 8 m from the geodesic.
void followStraightEdges(scene::Figure& figure);

}  // namespace tellurion
