// Viewsheds as results, with their legends and parameters.
#pragma once

#include "engine/analysis/result_raster.h"
#include "engine/analysis/site_view.h"

namespace tellurion {

// "0.1429 (optical)".
std::string refractionText(double refraction);

// All but its cells, title and legend. `fields` are those of `sites`.
ResultRaster blankResult(SharedGround ground, Window window, std::vector<Site> sites,
                         std::span<const SightField> fields, const Outlook& outlook);

// `cells` are verdicts, or counts of up to `most` sites.
ResultRaster seenResult(ResultRaster blank, ResultRaster::Cells cells, std::size_t most);
ResultRaster leastHeightsResult(ResultRaster blank, Raster<float> heights);
// `cells` hold each site's number, and `numbers` those of the result's sites.
ResultRaster bestSitesResult(ResultRaster blank, Raster<std::uint16_t> cells,
                             std::span<const std::size_t> numbers);

}  // namespace tellurion
