// What the titles of latitude and longitude say of their cells: hemispheres, order, and minutes and
// seconds in columns of their own.
#pragma once

#include <span>

#include "io/tables/table_layout.h"

namespace tellurion {

inline constexpr std::string_view kLatitudeNames[] = {
    "lat",        "latitude", "decimallatitude", "latitud",
    "latitudine", "breite",   "breitengrad",     "latdd"};
inline constexpr std::string_view kLongitudeNames[] = {
    "lon",         "lng",    "long",  "longitude",  "decimallongitude", "longitud",
    "longitudine", "laenge", "länge", "längengrad", "laengengrad",      "londd"};

// The columns of minutes and seconds of the angle that has one of `names`.
AngleColumns partsOfAngle(std::span<const std::string> titles,
                          std::span<const std::string_view> names);

// Whether the cells bear the titles out: beside decimal degrees, "lat_min" is something else.
bool hasWholeDegrees(const TableLayout& layout);

// Sets the hemispheres and the order that the titles of the positions state.
void readAngleTitles(TableLayout& layout);

}  // namespace tellurion
