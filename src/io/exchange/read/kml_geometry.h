#pragma once

#include "io/exchange/read/xml.h"

namespace tellurion {

// Adds the geometries among an element's children, as read. Says whether they are all well formed.
bool readKmlGeometry(XmlNode parent, Feature& feature, Draft& draft);

// Of a GroundOverlay, anticlockwise from its picture's bottom left.
std::optional<std::array<LatLon, 4>> cornersOf(XmlNode overlay);

}  // namespace tellurion
