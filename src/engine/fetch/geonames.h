// The dumps of geonames.org: zips of tab-separated lines.
#pragma once

#include "engine/fetch/source_plan.h"
#include "places/geonames.h"

namespace tellurion {

// The places of the area, from the parts in the spool, except those in areas fetched before. A
// damaged dump is removed from the spool.
[[nodiscard]] Result<std::vector<Place>> spooledPlaces(
    const SourcePlan& plan, const Spool& spool, const Bounds& area,
    const std::map<std::string, std::string>& held, const std::stop_token& stop);

}  // namespace tellurion
