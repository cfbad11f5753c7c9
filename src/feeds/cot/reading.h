// From an <event> element to what it tells. Only this folder's sources include it.
#pragma once

#include "feeds/cot/xml.h"
#include "feeds/report.h"

namespace tellurion::feeds::cot {

// These are false if the event is malformed.
[[nodiscard]] bool readThing(pugi::xml_node event, Report& report);
// The report has the event's point and style already.
[[nodiscard]] bool readShape(pugi::xml_node event, Report& report);

// Of an element with `lat`, `lon` and perhaps `hae`.
std::optional<scene::Position> positionOf(pugi::xml_node point);

}  // namespace tellurion::feeds::cot
