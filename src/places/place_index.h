// The one kind of index behind every list of places, in a file or in memory. It keeps positions to
// 1 cm, importance to 0.004 and sizes to 5%.
#pragma once

#include <filesystem>
#include <map>

#include "base/files.h"
#include "places/gazetteer.h"

namespace tellurion {

// Further names of regions: for "Texas, United States", "TX".
using RegionAliases = std::map<std::string, std::vector<std::string>, std::less<>>;

// A region may start with this and a town, whose name alone then narrows a search too.
inline constexpr std::string_view kNearMark = "near ";

SharedGazetteer indexedPlaces(std::vector<Place> places, const RegionAliases& aliases = {});

// As small a file as can be, which takes a few seconds. It keeps positions to 6 m. Other names are
// found from their first word alone, and are not listed in the results.
Bytes compactIndexOf(std::vector<Place> places, const RegionAliases& aliases);

// Damage that shows only later hides some places, and is passed to `warn`, which is kept.
[[nodiscard]] Result<SharedGazetteer> openPlaceIndex(const std::filesystem::path& path,
                                                     const WarningSink& warn,
                                                     const std::vector<std::string>& credits = {});

}  // namespace tellurion
