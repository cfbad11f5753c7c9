// Pieces of the text that commands print for people.
#pragma once

#include <string>

#include "geo/coordinates.h"

namespace tellurion {

// An indented label and its value. Nothing if the value is empty.
std::string labelledLine(const char* label, const std::string& value);

std::string placeText(LatLon place);
std::string resolutionText(double metres);

}  // namespace tellurion
