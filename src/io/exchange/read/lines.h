// From the lines of a file to those of a scene.
#pragma once

#include <cmath>
#include <functional>

#include "io/exchange/feature.h"

namespace tellurion {

// Stands in Geometry::times for a vertex that has none.
inline constexpr scene::Time kNoTime{scene::Seconds(NAN)};
inline constexpr scene::Time kUnreadableTime{scene::Seconds(INFINITY)};  // For one not in ISO 8601.

scene::Time timeOfVertex(std::string_view text);

// As periodBetween. `note` hears of a time that cannot be read.
std::optional<scene::Period> statedPeriod(std::string_view from, std::string_view until,
                                          const std::function<void(const std::string&)>& note);

// What to tell of such a time.
std::string unreadableTime(std::string_view text);

// Nothing unless the geometry is lines, and most of their times are there and in order. `note`
// hears of times that are dropped or changed.
std::optional<scene::Track> trackOf(const Geometry& geometry,
                                    const std::function<void(const std::string&)>& note);

// A line of one vertex becomes a point.
void dropLoneVertices(scene::Figure& figure);

// Adds vertices where an edge that is straight in degrees strays over 8 m from the geodesic.
void followStraightEdges(scene::Figure& figure);

}  // namespace tellurion
