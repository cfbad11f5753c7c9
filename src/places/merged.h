#pragma once

#include "places/gazetteer.h"

namespace tellurion {

// Cheap. A place that several have is listed once, at the position that the last gives, so put the
// built-in one first. Null ones are passed over.
SharedGazetteer mergedGazetteer(std::vector<SharedGazetteer> parts);

}  // namespace tellurion
