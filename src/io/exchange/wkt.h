// Geometries as Well-Known Text. The measure M is a time, in seconds since 1970.
#pragma once

#include "base/result.h"
#include "io/exchange/feature.h"

namespace tellurion {

bool startsLikeWkt(std::string_view text);

// Gives it as read: see placeOnEarth. Heights get `datum`. Errors state the cause.
[[nodiscard]] Result<> parseWkt(std::string_view text, Datum datum, Geometry& geometry);

std::string wktOf(const Geometry& geometry, bool withHeights);

// "x y" or "x y z", with any separator: "x,y,z".
void appendCoordinates(std::string& text, const scene::Position& at, char separator,
                       bool withHeight);

}  // namespace tellurion
