// Coverage as a result, with its legend and parameters.
#pragma once

#include "analysis/radio/radio.h"
#include "engine/analysis/result_raster.h"

namespace tellurion {

std::vector<std::pair<std::string, std::string>> parametersOf(const Radio& radio, double marginDb);

// What lies below `neededDbm` is not drawn.
ResultRaster levelsResult(ResultRaster blank, Raster<float> levels, float neededDbm);

}  // namespace tellurion
