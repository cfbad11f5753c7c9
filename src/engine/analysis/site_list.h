// Sites and areas, from users' files.
#pragma once

#include "engine/analysis/site.h"
#include "scene/item.h"

namespace tellurion {

struct ListedSite {
  StatedSite site;
  std::optional<double> radiusMetres;  // In place of the job's.
};

// A table with a position in each row, and maybe its name, height and radius; or the points of any
// file that can be imported. `usual` supplies what a row leaves out.
[[nodiscard]] Result<std::vector<ListedSite>> readSites(const std::filesystem::path& path,
                                                        const StatedSite& usual,
                                                        const InputOptions& options,
                                                        const WarningSink& warn);

std::vector<std::vector<LatLon>> ringsOf(const Bounds& box);
std::vector<std::vector<LatLon>> ringsOf(const scene::Polygon& area);

// The rings of the areas in a file that can be imported. Holes
// turn the other way from the rest.
[[nodiscard]] Result<std::vector<std::vector<LatLon>>> readArea(const std::filesystem::path& path,
                                                                const InputOptions& options,
                                                                const WarningSink& warn);

}  // namespace tellurion
