// Finds and ranks the places that a text may mean. docs/search.md gives the rules.
#pragma once

#include "places/gazetteer.h"
#include "places/place_table.h"

namespace tellurion {

std::vector<PlaceMatch> searchNames(const PlaceQuery& query, const KeyTable& names,
                                    const PlaceTable& places, const RegionTable& regions);

}  // namespace tellurion
